#include "analysis/lifespan.hpp"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "analysis/anchor.hpp"
#include "engine/engine.hpp"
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

/// Runs `cells` beside the forecast from its `time`, which is negative, until they have joined it
/// for good. Times in the result are the forecast's too.
Lifespan follow(CellRows cells, int parity, std::int64_t time, const Forecast& forecast) {
  Lifespan found{time, time};
  std::optional<std::int64_t> last_meeting;
  CellRows next;
  next.reserve(2 * cells.words().size());
  while (time < 0) {
    if (cells.population() != forecast.population_at(time)) {
      found = {time + 1, time + 1};
    } else if (cells != forecast.cells_at(time)) {
      found.by_cells = time + 1;
    } else {
      // They can part again only where objects meet.
      if (!last_meeting) last_meeting = forecast.meetings({time, 0}).last;
      if (time > *last_meeting) break;
      constexpr std::int64_t far = 64;
      const std::int64_t meeting =
          *last_meeting - time > far ? forecast.meetings({time, 0}).first : time;
      if (meeting > time) cells = forecast.cells_at(meeting);
      parity ^= static_cast<int>((meeting - time) % 2);
      time = meeting;
    }
    forecast.stepper().step(cells, parity, next);
    std::swap(cells, next);
    parity ^= 1;
    ++time;
  }
  return found;
}

}  // namespace

Lifespan lifespan_of(Run& run, const Samples& samples, const Forecast& forecast) {
  const std::int64_t end = run.time();
  const Populations expected = [&](std::int64_t time) {
    return forecast.population_at(time - end);
  };
  const std::int64_t unlike = samples.last_unlike(expected);
  std::int64_t from = unlike;
  // Leaps and engines are faster than following, which pays with much ash or far to go.
  constexpr std::int64_t most_cells_to_follow = 4000;
  if (end - from > most_cells_to_follow / (1 + expected(end))) {
    run.go_to(from);
    run.keep();
    from = close_in(from, end, 12, [&](std::int64_t time) {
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
  const Lifespan found = follow(run.rows(), run.parity(), from - end, forecast);
  std::int64_t settled = end + found.by_population;
  // The populations may have been right for longer than the cells.
  if (settled == from) settled = populations_settle(run, unlike, from, expected);
  return {end + found.by_cells, settled, expected(settled)};
}

WholeCycle whole_cycle_of(Run& run, const Samples& samples, double bytes) {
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
  const std::int64_t from = samples.last_unlike(expected);
  if (from == 0 && repeats_from(0)) return {*motion, {0, 0, expected(0)}};
  const std::int64_t settled = populations_settle(run, from, end, expected);
  const std::int64_t lifespan =
      repeats_from(settled) ? settled : close_in(settled, end, 1, repeats_from) + 1;
  return {*motion, {lifespan, settled, expected(settled)}};
}

std::int64_t time_of_death(Run& run, const Samples& samples) {
  run.go_to(samples.last_unlike([](std::int64_t) { return 0; }));
  while (run.population() != 0) run.advance(1);
  return run.time();
}

}  // namespace swarlife::inline analysis
