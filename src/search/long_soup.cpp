#include "search/long_soup.hpp"

#include <array>

#include "analysis/fate.hpp"
#include "analysis/forecast.hpp"
#include "search/growth.hpp"

namespace swarlife {
namespace {

/// The generations to run, and then those over which restless cells join into clusters. They are
/// like apgsearch's retries.
struct Attempt {
  std::int64_t generations;
  std::int64_t window;
};
constexpr std::array<Attempt, 3> soup_attempts{{{8192, 640}, {30'720, 1920}, {131'072, 7680}}};

/// The engines get there in a moment, but the ships' collision is then a million cells away.
constexpr std::int64_t longest_wait_for_ships = 1 << 22;

Identity soup_fate(RuleTools& tools, const Pattern& start, std::int64_t generations) {
  FateOptions options{.generations = generations,
                      .most_cells = most_cells_of_soup + start.population().get_si(),
                      .seeks_cores = false};
  Identity identity = fate_of(tools, start, 0, options);
  if (!identity.quiet_until || *identity.quiet_until > longest_wait_for_ships) return identity;
  options.generations += identity.quiet_until->get_si();
  return fate_of(tools, start, 0, options);
}

/// Ash that does not separate, as where it reaches round a torus, is one object without a body.
LongSoup settled_soup(const Identity& identity, std::int64_t age) {
  const Motion& motion = identity.motion;
  const std::string whole = motion.moves()       ? "ov_q" + motion.period.get_str()
                            : motion.period == 1 ? "ov_s" + identity.population.get_str()
                                                 : "ov_p" + motion.period.get_str();
  return {LongSoup::Kind::settled, identity.objects.value_or(ObjectCounts{{whole, 1}}),
          age + identity.generation.get_si(), age == 0 || identity.generation != 0,
          identity.population.get_si()};
}

}  // namespace

LongSoup finish_long_soup(RuleTools& tools, CellRows cells, std::int64_t age) {
  if (is_bounded(tools.rule().grid())) {
    const Identity identity = soup_fate(tools, cells.pattern(), soup_attempts.back().generations);
    return identity.lifespan ? settled_soup(identity, 0)
                             : LongSoup{.objects = {{std::string(pathological_code), 1}}};
  }
  LongSoup soup;
  for (const Attempt& attempt : soup_attempts) {
    // Most that have left a plot are growing, and have run for long enough to be named.
    const bool is_first = &attempt == soup_attempts.data();
    if (!is_first || age == 0) {
      const Pattern start = cells.pattern();
      const Identity identity = soup_fate(tools, start, attempt.generations);
      if (identity.lifespan) return settled_soup(identity, age);
      const std::int64_t generations = (identity.generation.get_si() + 1) / 2 * 2;
      Universe& universe = tools.main_universe(start, 0);
      universe.advance(generations);
      cells = rows_of(universe.pattern());
      age += generations;
    }
    const GrowthNames names = name_growth(tools, cells, age, attempt.window);
    soup.objects = counts_of(names.debris);
    for (const std::string& code : names.codes) ++soup.objects[code];
    if (names.codes.empty() || names.codes.back() == pathological_code) continue;
    if (names.debris.empty() && names.codes.back() == explosive_code) break;
    if (names.may_become_regular && is_first) continue;
    soup.kind = LongSoup::Kind::grows;
    break;
  }
  return soup;
}

}  // namespace swarlife
