#include "analysis/fate.hpp"

#include <algorithm>

#include "analysis/ending.hpp"
#include "analysis/inquiry.hpp"
#include "analysis/seeds/seed_runner.hpp"
#include "pattern/access.hpp"
#include "support/numbers.hpp"
#include "support/stop.hpp"

namespace swarlife::inline analysis {
namespace {

/// A plot sees that a seed has ended up to this long afterwards: side by side, ships become records
/// only at the fence.
constexpr std::int64_t longest_delay = 4096;

/// Beyond this it is not worth listing the cells to see whether they are a seed.
constexpr std::int64_t widest_frame_of_seed = 4 * SeedRun::longest_side;

/// None unless it settles in a plot, within the limit.
std::optional<Identity> fate_in_plot(RuleTools& tools, const Pattern& start,
                                     const FateOptions& options) {
  const Box frame = PatternAccess::frame(start);
  if (std::max(frame.width, frame.height) > widest_frame_of_seed ||
      start.highest_state() >= tools.rule().states())
    return std::nullopt;
  SeedRunner* const runner = tools.seed_runner();
  if (runner == nullptr) return std::nullopt;
  const CellRows cells = rows_of(start);
  if (!SeedRunner::takes(cells)) return std::nullopt;
  SeedRun& run = runner->start_alone(cells, true);
  while (run.state() == SeedRun::State::running &&
         run.generation() - longest_delay < options.generations)
    runner->advance();
  if (run.state() != SeedRun::State::settled) return std::nullopt;

  std::int64_t period = 0;
  for (const PlacedShape& object : run.objects()) period = std::max(period, object.shape->period);
  const Forecast forecast(tools.separator().stepper(), std::move(run.objects()));
  const std::optional<Lifespan> lifespan = run.lifespan(forecast);
  if (!lifespan || lifespan->by_cells + period > options.generations) return std::nullopt;
  return identity_of(tools, forecast, run.generation(), *lifespan, 0, options.with_cells);
}

Identity watched_fate(RuleTools& tools, const Pattern& start, int parity, Watch& watch,
                      const FateOptions& options) {
  try {
    watch.check();
    if (parity == 0 || !tools.separator().stepper().alternates()) {
      if (std::optional<Identity> identity = fate_in_plot(tools, start, options))
        return *std::move(identity);
    }
  } catch (const Stopped&) {
    tools.drop_seed_runner();
    return {.population = start.population()};
  } catch (...) {
    tools.drop_seed_runner();
    throw;
  }
  return inquire(tools, start, parity, watch, options);
}

}  // namespace

Identity fate_of(RuleTools& tools, const Pattern& start, const BigInt& first_generation,
                 const FateOptions& options, const ProgressHook& hook) {
  std::optional<Watch> watch(std::in_place, hook, first_generation, options.generations,
                             options.seconds);
  Identity identity = watched_fate(tools, start, is_odd(first_generation) ? 1 : 0, *watch, options);
  watch.reset();
  if (!identity.proven) stop_point();
  return identity;
}

}  // namespace swarlife::inline analysis
