#include "search/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "search/endless.hpp"

namespace swarlife {
namespace {

// 1428 x 1280 cells a plot. More plots would crowd the first-level cache.
constexpr Tank::Size small_tank{4, 51, 5};
constexpr CultureLimits small_limits{1 << 15, 1 << 10, 1 << 18, 128};

// The fence is some 3,400 cells out, where apgsearch too stops looking.
constexpr Tank::Size large_tank{1, 253, 29};
constexpr CultureLimits large_limits{1 << 17, 1 << 15, 1 << 23, 1024};

constexpr std::int64_t longest_measured_period = 1 << 16;

}  // namespace

SoupRunner::Incubator::Incubator(const PreparedRule& rule, SoupTools& tools, Tank::Size size,
                                 const CultureLimits& limits)
    : tank(rule, size) {
  for (Plot& plot : tank.plots()) cultures.emplace_back(tools, tank, plot, limits);
}

void SoupRunner::Incubator::advance() {
  for (const std::int64_t end = clock + inspection_interval;;) {
    std::int64_t next = end;
    for (const Culture& culture : cultures) next = std::min(next, culture.due());
    tank.advance(next - std::exchange(clock, next));
    if (clock == end) break;
    for (Culture& culture : cultures) {
      if (culture.due() == clock) culture.mind_ships(clock);
    }
    if (cultures.size() == 1 && cultures[0].state() != Culture::State::running) return;
  }
  tank.list_stirs();
  for (Culture& culture : cultures) {
    if (culture.state() == Culture::State::running) culture.inspect(clock);
  }
}

SoupRunner::SoupRunner(const PreparedRule& rule, std::string seed, const SoupSymmetry& symmetry,
                       SearchPoll poll)
    : rule_(rule),
      is_life_(rule.rule() == Rule()),
      seed_(std::move(seed)),
      id_(seed_),
      symmetry_(symmetry),
      poll_(std::move(poll)),
      tools_(rule.rule()),
      probe_(rule, poll_),
      small_(rule, tools_, small_tank, small_limits) {
  tools_.separator.set_pause(poll_);
}

SoupCells SoupRunner::soup(std::uint64_t index) {
  const fmt::format_int digits(index);
  id_.resize(seed_.size());
  id_.append(digits.data(), digits.size());
  return {id_, symmetry_};
}

void SoupRunner::keep_polling(const Incubator& incubator) const {
  if (incubator.clock / inspection_interval % 32 == 0) poll_();
}

Haul SoupRunner::run(std::uint64_t first, std::uint64_t count, std::int64_t least_lifespan) {
  using enum Culture::State;
  haul_ = {{rule_.rule(), std::string(name_of(symmetry_)), {{seed_, first, count}}}, {}};
  least_lifespan_ = least_lifespan;
  tools_.hangar.tidy();
  std::vector<std::uint64_t> strays;
  for (std::uint64_t started = 0, ended = 0; ended < count;) {
    for (Culture& culture : small_.cultures) {
      if (culture.state() == running) continue;
      if (culture.state() == settled) {
        count_settled(culture.index(), culture.objects(), culture.generation());
      } else if (culture.state() != vacant) {
        strays.push_back(culture.index());
      }
      if (culture.state() != vacant) {
        culture.vacate();
        ++ended;
      }
      if (started == count) continue;
      culture.start(soup(first + started), first + started, small_.clock);
      ++started;
    }
    small_.advance();
    keep_polling(small_);
  }
  std::ranges::sort(strays);
  for (const std::uint64_t index : strays) finish_alone(index);
  if (least_lifespan > 0) {
    // Bounds may be far too high. Here the work of finding out is shared, and can be stopped.
    for (Contender& contender : haul_.contenders) {
      contender.bound = lifespan_of(contender);
      contender.is_measured = true;
    }
  }
  tools_.tally.move_to(haul_.census, seed_);
  return std::move(haul_);
}

Culture& SoupRunner::run_alone(const SoupCells& soup, std::int64_t total_bands) {
  if (!large_) large_ = std::make_unique<Incubator>(rule_, tools_, large_tank, large_limits);
  Culture& culture = large_->cultures[0];
  culture.vacate();
  tools_.hangar.tidy();
  culture.start(soup, 0, large_->clock);
  while (culture.state() == Culture::State::running && culture.total_bands() <= total_bands) {
    large_->advance();
    keep_polling(*large_);
  }
  return culture;
}

// The tank is far quicker than a universe, so it takes the soup to shortly before its end.
std::int64_t SoupRunner::lifespan_of(const Contender& contender) {
  const auto [index, bound, period, is_measured] = contender;
  if (is_measured) return bound;
  Culture& culture = small_.cultures[0];
  tools_.hangar.tidy();
  culture.start(soup(index), index, small_.clock);
  while (culture.state() == Culture::State::running && culture.generation() < bound - 512) {
    small_.advance();
  }
  const std::int64_t start =
      culture.state() == Culture::State::running ? culture.generation() : bound;
  const Pattern cells = Pattern::from_cells(culture.cells().cells());
  culture.vacate();
  const std::int64_t rest = start < bound ? probe_.lifespan(cells, bound - start, period) : 0;
  return rest != 0 ? start + rest : probe_.early_lifespan(soup(index).pattern(), bound, period);
}

bool SoupRunner::explodes(std::string_view id) {
  Culture& culture = run_alone({id, symmetry_}, large_limits.total_bands / 4);
  return culture.state() == Culture::State::running ||
         culture.state() == Culture::State::exploded ||
         culture.cells().population() > explosive_population;
}

void SoupRunner::finish_alone(std::uint64_t index) {
  Culture& culture = run_alone(soup(index), large_limits.total_bands);
  std::vector<KindId>& objects = culture.objects();
  SoupFate fate;
  if (culture.state() == Culture::State::settled) {
    fate.kind = SoupFate::Kind::settled;
  } else if (culture.state() == Culture::State::exploded) {
    objects.push_back(tools_.tally.kind_of(std::string(explosive_code)));
  } else {
    fate = find_fate(culture.cells(), tools_, probe_, objects);
  }
  if (fate.kind == SoupFate::Kind::settled) {
    return count_settled(index, objects, culture.generation() + fate.generations);
  }
  tools_.tally.add(objects, index);
  Census::Entry& unresolved = haul_.census.unresolved;
  if (fate.kind == SoupFate::Kind::unresolved && ++unresolved.count <= Census::most_unresolved) {
    unresolved.samples.push_back({seed_, index});
  }
}

void SoupRunner::count_settled(std::uint64_t index, std::vector<KindId>& objects,
                               std::int64_t generation) {
  SoupTally& tally = tools_.tally;
  const std::int64_t notable_lifespan = objects.empty() ? 500 : 25'000;
  const bool may_be_notable = is_life_ && generation >= notable_lifespan;
  const std::int64_t period = may_be_notable || generation >= least_lifespan_
                                  ? tally.period_of(objects, longest_measured_period)
                                  : 0;
  if (period != 0) haul_.contenders.push_back({index, generation, period});
  if (period != 0 && may_be_notable) {
    const std::int64_t lifespan = probe_.lifespan(soup(index).pattern(), generation, period);
    if (objects.empty() && lifespan >= 500) {
      objects.push_back(tally.kind_of(fmt::format("messless_{}h", lifespan / 100)));
    }
    if (lifespan >= 25'000) {
      objects.push_back(tally.kind_of(fmt::format("methuselah_{}k", lifespan / 1000)));
    }
  }
  if (const std::int64_t cells = tally.population_of(objects); is_life_ && cells >= 3000) {
    objects.push_back(tally.kind_of(fmt::format("megasized_{}h", cells / 100)));
  }
  tally.add(objects, index);
}

}  // namespace swarlife
