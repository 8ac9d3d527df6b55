#include "analysis/lifespan.hpp"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "analysis/anchor.hpp"
#include "analysis/run.hpp"
#include "support/budget.hpp"
#include "support/numbers.hpp"

namespace swarlife::inline analysis {
namespace {

using Populations = std::function<std::int64_t(std::int64_t)>;

/// The time after the last, from `from` until `end`, at which the population is not as expected.
std::int64_t populations_settle(Run& run, std::int64_t from, std::int64_t end,
                                const Populations& expected) {
  if (from == end) return from;
  run.go_to(from);
  run.keep();
  std::int64_t settled = from;
  for (; run.time() < end; run.advance(1)) {
    if (residue_of(run.population()) != expected(run.time())) settled = run.time() + 1;
  }
  return settled;
}

/// A time from `from` on that is less than `step` before one that `holds`, as `end` does. Unless
/// it is `from`, it does not hold itself. The answer is nearly always near, so the steps double.
std::int64_t close_in(std::int64_t from, std::int64_t end, std::int64_t step,
                      const std::function<bool(std::int64_t)>& holds) {
  for (std::int64_t stride = step; end - from > step; stride *= 2) {
    stride = std::min(stride, end - from);
    const std::int64_t probe = from + std::min(stride, (end - from) / 2);
    (holds(probe) ? end : from) = probe;
  }
  return from;
}

/// Cells that run beside a forecast, at its negative times. The objects that lie where the forecast
/// has them, out of reach of all else, are left out until something comes near.
class ForecastFollower {
 public:
  ForecastFollower(const CellRows& cells, int parity, std::int64_t time, const Forecast& forecast)
      : stepper_(forecast.stepper()),
        time_(time),
        parity_(parity),
        active_(cells ^ forecast.cells_at(time)) {
    resting_.reserve(forecast.objects().size());
    for (const PlacedShape& object : forecast.objects()) resting_.push_back({&object, {}});
    wake_neighbours({});
    wake_those_that_meet();
  }

  [[nodiscard]] std::int64_t time() const { return time_; }

  [[nodiscard]] bool has_expected_population() const {
    std::int64_t expected = 0;
    for (const PlacedShape* object : awake_)
      expected += object->shape->populations[floor_mod(time_, object->shape->period)];
    return active_.population() == expected;
  }

  [[nodiscard]] bool has_expected_cells() { return active_ == expected_cells(); }

  /// The cells are as expected, and no objects meet before `time`.
  void skip_to(std::int64_t time) {
    if (time <= time_) return;
    parity_ ^= static_cast<int>((time - time_) % 2);
    time_ = time;
    active_ = expected_cells();
    wake_neighbours({});
  }

  void step() {
    stepper_.step(active_, parity_, next_);
    std::swap(active_, next_);
    parity_ ^= 1;
    ++time_;
    wake_neighbours({});
  }

 private:
  struct Resting {
    const PlacedShape* object;
    bool wakes;
  };

  static CellBox extent_at(const PlacedShape& object, std::int64_t time) {
    const Shape& shape = *object.shape;
    const std::int64_t turns = shape.moves() ? floor_div(time, shape.period) : 0;
    return translated(object.extent(), turns * shape.move);
  }

  CellRows expected_cells() {
    words_.clear();
    for (const PlacedShape* object : awake_) object->add_words(stepper_, time_, words_);
    return CellRows::from_words(words_);
  }

  /// Wakes those that are marked, and gives the box around them.
  CellBox wake_marked() {
    CellBox box;
    words_.clear();
    std::erase_if(resting_, [&](const Resting& resting) {
      if (!resting.wakes) return false;
      awake_.push_back(resting.object);
      resting.object->add_words(stepper_, time_, words_);
      box = hull(box, extent_at(*resting.object, time_));
      return true;
    });
    if (!words_.empty()) active_ = active_ ^ CellRows::from_words(words_);
    return box;
  }

  void wake_neighbours(CellBox zone) {
    for (zone = hull(zone, active_.box()); !is_empty(zone); zone = hull(zone, wake_marked())) {
      const CellBox reach = grown(zone, stepper_.range() + 1);
      bool any = false;
      for (auto& [object, wakes] : resting_)
        any |= wakes = overlap(reach, extent_at(*object, time_));
      if (!any) return;
    }
  }

  void wake_those_that_meet() {
    const auto swept = [&](const PlacedShape& object) {
      return hull(extent_at(object, time_), object.extent());
    };
    for (Resting& ship : resting_) {
      if (!ship.object->shape->moves()) continue;
      const CellBox lane = grown(swept(*ship.object), contact_reach);
      for (Resting& other : resting_) {
        if (overlap(lane, swept(*other.object)) &&
            !other.object->shape->has_velocity_of(*ship.object->shape) &&
            first_contact(path_of(*ship.object), path_of(*other.object), time_) <= 0) {
          ship.wakes = other.wakes = true;
        }
      }
    }
    wake_neighbours(wake_marked());
  }

  const RowStepper& stepper_;
  std::int64_t time_;
  int parity_;
  CellRows active_;  // All cells but those of the resting objects.
  CellRows next_;
  std::vector<Resting> resting_;
  std::vector<const PlacedShape*> awake_;
  std::vector<CellRows::Word> words_;
};

}  // namespace

Lifespan lifespan_from(const CellRows& cells, int parity, std::int64_t from,
                       const Forecast& forecast, std::int64_t end) {
  // Looking for the next meeting costs about as much as so many generations.
  constexpr std::int64_t worth_skipping = 64;
  Lifespan found{from, from};
  std::optional<std::int64_t> last_meeting;
  for (ForecastFollower run(cells, parity, from - end, forecast); run.time() < 0; run.step()) {
    const std::int64_t time = run.time();
    if (!run.has_expected_population()) {
      found.by_cells = found.by_population = end + time + 1;
    } else if (!run.has_expected_cells()) {
      found.by_cells = end + time + 1;
    } else {
      // They can part again only where objects meet.
      if (!last_meeting) last_meeting = forecast.meetings({time, 0}).last;
      if (time > *last_meeting) break;
      if (*last_meeting - time > worth_skipping) run.skip_to(forecast.meetings({time, 0}).first);
    }
  }
  found.population = forecast.population_at(found.by_population - end);
  return found;
}

Lifespan lifespan_of(Run& run, const Forecast& forecast) {
  const std::int64_t end = run.time();
  const Populations expected = [&](std::int64_t time) {
    return forecast.population_at(time - end);
  };
  const std::int64_t unlike = run.samples().last_unlike(expected);
  std::int64_t from = unlike;
  // Engines are faster than following, which pays with much ash or far to go.
  constexpr std::int64_t most_cells_to_follow = 4000;
  constexpr std::int64_t near_enough = 12;
  if (end - from > most_cells_to_follow / (1 + expected(end))) {
    run.go_to(from);
    run.keep();
    from = close_in(from, end, near_enough, [&](std::int64_t time) {
      run.go_to(time);
      if (residue_of(run.population()) == expected(time) &&
          run.rows() == forecast.cells_at(time - end)) {
        return true;
      }
      run.keep();
      return false;
    });
  }
  run.go_to(from);
  const Lifespan found = lifespan_from(run.rows(), run.parity(), from, forecast, end);
  std::int64_t settled = found.by_population;
  // The populations may have been right for longer than the cells.
  if (settled == from) settled = populations_settle(run, unlike, from, expected);
  return {found.by_cells, settled, expected(settled)};
}

WholeCycle whole_cycle_of(Run& run, double bytes) {
  const std::int64_t end = run.time();
  const Anchor anchor(run.universe());
  std::vector<std::int64_t> populations;
  std::optional<Motion> motion;
  while (!motion) {
    require_memory("the populations of one period", 16.0 * static_cast<double>(populations.size()),
                   static_cast<std::uint64_t>(bytes));
    populations.push_back(residue_of(run.population()));
    run.advance(1);
    motion = anchor.match(run.universe(), run.population());
  }
  const std::int64_t period = std::ssize(populations);
  const Populations expected = [&](std::int64_t time) {
    return populations[floor_mod(time - end, period)];
  };
  const auto repeats_from = [&](std::int64_t time) {
    run.go_to(time);
    run.keep();
    const Anchor first(run.universe());
    run.advance(period);
    return first.match(run.universe(), run.population()).has_value();
  };
  const std::int64_t from = run.samples().last_unlike(expected);
  if (from == 0 && repeats_from(0)) return {*motion, {0, 0, expected(0)}};
  const std::int64_t settled = populations_settle(run, from, end, expected);
  const std::int64_t lifespan =
      repeats_from(settled) ? settled : close_in(settled, end, 1, repeats_from) + 1;
  return {*motion, {lifespan, settled, expected(settled)}};
}

}  // namespace swarlife::inline analysis
