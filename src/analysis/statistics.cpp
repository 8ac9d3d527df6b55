#include "analysis/statistics.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "rule/spelling.hpp"

namespace swarlife::inline analysis {
namespace {

/// Catagolue's names end in the number of cells that the centre touches.
std::string symmetry_of(const CellRows& cells) {
  const auto has = [&](Orientation orientation) {
    return Symmetry::of(orientation)(cells).move_to(cells).has_value();
  };
  const CellBox box = cells.box();
  const std::int64_t across = 2 - box.width % 2;
  const std::int64_t down = 2 - box.height % 2;
  const std::string centre = std::to_string(across * down);
  const bool left_right = has(Orientation::flip_x);
  const bool up_down = has(Orientation::flip_y);
  const bool diagonal = has(Orientation::swap_xy) || has(Orientation::swap_xy_flip);
  if (has(Orientation::rot90)) return (diagonal ? "D8_" : "C4_") + centre;
  if (left_right && up_down) return "D4_+" + centre;
  if (left_right || up_down) return "D2_+" + std::to_string(left_right ? across : down);
  if (has(Orientation::rot180)) return (diagonal ? "D4_x" : "C2_") + centre;
  return diagonal ? "D2_x" : "C1";
}

/// A symmetry undoes itself after two, three, four or six times, so the mod is such a part.
std::int64_t mod_of(std::span<const CellRows> phases, const RowStepper& stepper) {
  const std::int64_t period = std::ssize(phases);
  for (const std::int64_t turns : {6, 4, 3, 2}) {
    if (period % (stepper.alternates() ? 2 * turns : turns) != 0) continue;
    for (const Symmetry& symmetry : stepper.symmetries()) {
      if (symmetry(phases[0]).move_to(phases[period / turns])) {
        return period / turns;
      }
    }
  }
  return period;
}

/// The neighbourhoods that occur in one period, and all their turned and mirrored copies.
Table neighbourhoods_used(std::span<const CellRows> phases, int parity, const Rule& rule) {
  std::array<Table, 2> seen;  // On a dead and on a live background.
  for (const CellRows& phase : phases) {
    const bool background = rule.next(0) && (parity == 1 || !rule.alternates());
    seen[background ? 1 : 0] |= neighbourhoods_in(phase);
    parity ^= 1;
  }
  Table used;
  // Under B0 with S8 the background is never dead, but it takes B0 to make it alive.
  used[0] = true;
  for (unsigned index = 0; index < used.size(); ++index) {
    if (!seen[0][index] && !seen[1][index ^ 511]) continue;
    for (const Orientation turn : all_orientations)
      used[oriented_neighbourhood(index, turn)] = true;
  }
  return used;
}

/// The cells that at some time differ from `lag` generations later.
CellRows changing_within(std::span<const CellRows> phases, std::size_t lag) {
  CellRows changing;
  for (std::size_t time = 0; time + lag < phases.size(); ++time) {
    changing = changing | (phases[time] ^ phases[time + lag]);
  }
  return changing.occupied();
}

}  // namespace

Statistics statistics_of(std::span<const CellRows> phases, bool moves) {
  const std::size_t period = phases.size() - 1;
  Statistics statistics{.min_population = phases[0].population()};
  std::int64_t changes = 0;
  for (std::size_t time = 0; time < period; ++time) {
    const std::int64_t population = phases[time].population();
    statistics.min_population = std::min(statistics.min_population, population);
    statistics.max_population = std::max(statistics.max_population, population);
    changes += (phases[time] ^ phases[time + 1]).occupied().population();
  }
  statistics.heat = static_cast<double>(changes) / static_cast<double>(period);
  if (moves) {
    statistics.volatility = statistics.strict_volatility = 1;
    return statistics;
  }
  const CellRows rotor = changing_within(phases, 1);
  statistics.rotor = rotor.population();
  statistics.stator = (phases[0].occupied() - rotor).population();
  // A cell has the full period unless it repeats after the period divided by some prime.
  CellRows full = rotor;
  for (std::size_t factor = 2, rest = period; rest > 1; ++factor) {
    if (rest % factor == 0) full = full & changing_within(phases, period / factor);
    while (rest % factor == 0) rest /= factor;
  }
  const auto all = static_cast<double>(statistics.rotor + statistics.stator);
  statistics.volatility = static_cast<double>(statistics.rotor) / all;
  statistics.strict_volatility = static_cast<double>(full.population()) / all;
  return statistics;
}

void add_plane_statistics(Statistics& statistics, std::span<const CellRows> phases, int parity,
                          const RowStepper& stepper) {
  const Rule& rule = stepper.rule();
  phases = phases.first(phases.size() - 1);
  statistics.mod = mod_of(phases, stepper);
  statistics.symmetry = symmetry_of(phases[0]);
  if (rule.family() != Rule::Family::two_state || !rule.is_isotropic()) return;
  const Table table = table_of(rule);
  const Table used = neighbourhoods_used(phases, parity, rule);
  statistics.min_rule = isotropic_text(table & used);
  statistics.max_rule = isotropic_text(table | ~used);
}

}  // namespace swarlife::inline analysis
