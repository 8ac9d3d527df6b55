#include "analysis/forecast.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "support/numbers.hpp"

namespace swarlife::inline analysis {
namespace {

constexpr Spell never{no_contact, -no_contact};

Spell during(Spell a, Spell b) { return {std::max(a.first, b.first), std::min(a.last, b.last)}; }

void include(Spell& all, Spell more) {
  if (!more.empty()) all = {std::min(all.first, more.first), std::max(all.last, more.last)};
}

}  // namespace

Path path_of(const PlacedShape& object) {
  return Path::periodic(object.extent(), object.shape->move, object.shape->period, 0);
}

ObjectCounts counts_of(const std::vector<PlacedShape>& objects) {
  ObjectCounts counts;
  for (const PlacedShape& object : objects) ++counts[object.shape->apgcode];
  return counts;
}

Forecast::Forecast(const RowStepper& stepper, std::vector<PlacedShape> objects)
    : stepper_(&stepper), objects_(std::move(objects)) {
  std::ranges::sort(objects_, {}, [](const PlacedShape& object) {
    return std::tie(object.shape->period, object.shape->move.x, object.shape->move.y);
  });
  fleets_.reserve(std::min<std::size_t>(objects_.size(), 8));
  for (std::size_t first = 0; first < objects_.size(); first = fleets_.back().end) {
    Fleet fleet{*objects_[first].shape, first, first};
    fleet.populations.resize(fleet.cycle.period);
    CellBox extent;
    for (; fleet.end < objects_.size() && fleet.cycle == *objects_[fleet.end].shape; ++fleet.end) {
      const PlacedShape& object = objects_[fleet.end];
      extent = hull(extent, object.extent());
      std::ranges::transform(fleet.populations, object.shape->populations,
                             fleet.populations.begin(), std::plus());
    }
    fleet.path = Path::periodic(extent, fleet.cycle.move, fleet.cycle.period, 0);
    fleets_.push_back(std::move(fleet));
  }
}

std::int64_t Forecast::population_at(std::int64_t time) const {
  std::int64_t sum = 0;
  for (const Fleet& fleet : fleets_) sum += fleet.populations[floor_mod(time, fleet.cycle.period)];
  return sum;
}

CellRows Forecast::cells_at(std::int64_t time) const { return cells_of(objects_, *stepper_, time); }

Spell Forecast::meetings(const Fleet& a, const Fleet& b, Spell within) const {
  if (during(time_in_reach(a.path, b.path), within).empty()) return never;
  // Most objects are nowhere near the other fleet, so pair only those that are.
  const auto near = [&](const Fleet& own, const Fleet& other) {
    std::vector<Path> paths;
    for (std::size_t i = own.first; i < own.end; ++i) {
      const Path path = path_of(objects_[i]);
      if (!during(time_in_reach(path, other.path), within).empty()) paths.push_back(path);
    }
    return paths;
  };
  const std::vector<Path> first = near(a, b);
  if (first.empty()) return never;
  Spell all = never;
  for (const Path& other : near(b, a)) {
    for (const Path& path : first) include(all, during(time_in_reach(path, other), within));
  }
  return all;
}

Spell Forecast::meetings(Spell within) const {
  Spell all = never;
  for (std::size_t i = 0; i < fleets_.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (fleets_[i].cycle.has_velocity_of(fleets_[j].cycle)) continue;
      include(all, meetings(fleets_[i], fleets_[j], within));
    }
  }
  return all;
}

std::int64_t Forecast::time_to_watch() const {
  std::int64_t longest = 1;
  for (std::size_t i = 0; i < fleets_.size(); ++i) {
    const Cycle& cycle = fleets_[i].cycle;
    for (std::size_t j = 0; j < i && cycle.moves(); ++j) {
      if (cycle.has_velocity_of(fleets_[j].cycle) &&
          !meetings(fleets_[i], fleets_[j], {}).empty()) {
        longest = std::max(longest, std::lcm(cycle.period, fleets_[j].cycle.period));
      }
    }
  }
  return longest;
}

BigInt Forecast::common_period() const {
  BigInt period = 1;
  for (const Fleet& fleet : fleets_) {
    period = lcm(period, fleet.cycle.period);
  }
  return period;
}

std::optional<BigInt> Forecast::fixed_period() const {
  std::optional<BigInt> period;
  for (const Fleet& fleet : fleets_) {
    if (fleet.cycle.moves()) continue;
    if (!period) period = 1;
    period = lcm(*period, fleet.cycle.period);
  }
  return period;
}

std::optional<Motion> Forecast::common_motion() const {
  if (fleets_.empty()) return Motion{};
  const Cycle& first = fleets_[0].cycle;
  const auto keeps_up = [&](const Fleet& fleet) { return fleet.cycle.has_velocity_of(first); };
  if (!std::ranges::all_of(fleets_, keeps_up)) return std::nullopt;
  const BigInt period = common_period();
  if (!first.moves()) return Motion{period};
  // Ships may take each other's places, and then the whole repeats sooner than they do. Fixed
  // objects that did so would share an envelope, and be one object.
  const std::int64_t common = std::gcd(std::gcd(first.move.x, first.move.y), first.period);
  const Cycle unit{first.period / common, {first.move.x / common, first.move.y / common}};
  const auto most_copies = static_cast<std::int64_t>(objects_.size());
  for (std::int64_t copies = most_copies; copies > 1 && is_small(period); --copies) {
    if (period.get_si() / unit.period % copies != 0) continue;
    const std::int64_t units = period.get_si() / unit.period / copies;
    const Cell move = units * unit.move;
    if ((units * unit.period % 2 == 0 || !stepper_->alternates()) &&
        cells_at(0).move_to(cells_at(units * unit.period)) == move) {
      return Motion{units * unit.period, move.x, move.y};
    }
  }
  const BigInt units = period / unit.period;
  return Motion{period, units * unit.move.x, units * unit.move.y};
}

std::optional<Forecast> forecast_of(Separator& separator, const CellRows& cells, int parity,
                                    std::int64_t window, std::int64_t patience) {
  for (;;) {
    Ash ash = separator.separate(cells, parity, window, patience);
    if (!ash.restless.empty()) return std::nullopt;
    Forecast forecast(separator.stepper(), std::move(ash.objects));
    const std::int64_t needed = std::max(ash.longest_period, forecast.time_to_watch());
    if (needed <= window) return forecast;
    if (needed > patience) return std::nullopt;
    window = needed;
  }
}

}  // namespace swarlife::inline analysis
