#include "analysis/forecast.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "support/numbers.hpp"

namespace swarlife::inline analysis {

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
  cohorts_.reserve(std::min<std::size_t>(objects_.size(), 8));
  for (const auto& [shape, corner] : objects_) {
    if (cohorts_.empty() || cohorts_.back().cycle != *shape) {
      cohorts_.push_back({*shape, shape->populations});
    } else {
      std::vector<std::int64_t>& sums = cohorts_.back().populations;
      std::ranges::transform(sums, shape->populations, sums.begin(), std::plus());
    }
  }
}

std::int64_t Forecast::population_at(std::int64_t time) const {
  std::int64_t sum = 0;
  for (const Cohort& cohort : cohorts_)
    sum += cohort.populations[floor_mod(time, cohort.cycle.period)];
  return sum;
}

CellRows Forecast::cells_at(std::int64_t time) const { return cells_of(objects_, *stepper_, time); }

Tracker Forecast::tracker() const {
  Tracker tracker(1, no_contact);
  for (const PlacedShape& object : objects_) tracker.add(path_of(object));
  return tracker;
}

BigInt Forecast::common_period() const {
  BigInt period = 1;
  for (const Cohort& cohort : cohorts_) {
    period = lcm(period, cohort.cycle.period);
  }
  return period;
}

std::optional<BigInt> Forecast::fixed_period() const {
  std::optional<BigInt> period;
  for (const Cohort& cohort : cohorts_) {
    if (cohort.cycle.moves()) continue;
    if (!period) period = 1;
    period = lcm(*period, cohort.cycle.period);
  }
  return period;
}

std::optional<Motion> Forecast::common_motion() const {
  if (cohorts_.empty()) return Motion{};
  const Cycle& first = cohorts_[0].cycle;
  const auto keeps_up = [&](const Cohort& cohort) { return cohort.cycle.has_velocity_of(first); };
  if (!std::ranges::all_of(cohorts_, keeps_up)) return std::nullopt;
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
    const std::int64_t needed = std::max(ash.longest_period, forecast.tracker().time_to_watch());
    if (needed <= window) return forecast;
    if (needed > patience) return std::nullopt;
    window = needed;
  }
}

}  // namespace swarlife::inline analysis
