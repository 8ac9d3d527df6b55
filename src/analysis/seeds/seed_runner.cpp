#include "analysis/seeds/seed_runner.hpp"

#include <algorithm>
#include <utility>

#include "support/stop.hpp"

namespace swarlife::inline analysis {
namespace {

/// A lifespan is worked out a generation at a time from the last snapshot before it. So once a seed
/// is down to a few active parts, and may be about to end, snapshots come more often.
constexpr std::size_t few_active_parts = 3;
constexpr std::int64_t short_snapshot_interval = 8;

/// Even an explosion takes under a millisecond for one.
constexpr std::int64_t inspections_between_stop_points = 32;

}  // namespace

bool SeedRunner::takes(const Rule& rule) { return has_table(rule) && !is_bounded(rule.grid()); }

bool SeedRunner::takes(const CellRows& cells) {
  const CellBox box = cells.box();
  return !cells.empty() && std::max(box.width, box.height) <= SeedRun::longest_side;
}

SeedRunner::SeedRunner(const PreparedRule& rule, Separator& separator, const Size& size)
    : tools_(rule, separator, size.plots) {
  for (Plot& plot : tools_.plots.plots()) runs_.emplace_back(tools_, plot, size.limits);
}

SeedRun& SeedRunner::start_alone(const CellRows& cells, bool with_snapshots) {
  SeedRun& run = runs_.front();
  run.vacate();
  tools_.ships.tidy();
  clock_ = 0;
  with_snapshots_ = with_snapshots;
  run.start(cells, clock_);
  return run;
}

void SeedRunner::advance() {
  Plots& plots = tools_.plots;
  if (with_snapshots_) runs_[0].take_snapshot(clock_);
  for (const std::int64_t end = clock_ + inspection_interval;;) {
    const bool may_end = with_snapshots_ && plots.active_count() - 1 < few_active_parts;
    std::int64_t next = may_end ? std::min(end, clock_ + short_snapshot_interval) : end;
    for (const SeedRun& run : runs_) next = std::min(next, run.due());
    plots.advance(next - std::exchange(clock_, next));
    if (clock_ == end) break;
    for (SeedRun& run : runs_) {
      if (run.due() == clock_) run.mind_ships(clock_);
    }
    if (runs_.size() == 1 && runs_[0].state() != SeedRun::State::running) return;
    if (may_end && plots.active_count() != 0) runs_[0].take_snapshot(clock_);
  }
  plots.list_active();
  for (SeedRun& run : runs_) {
    if (run.state() == SeedRun::State::running) run.inspect(clock_);
  }
  if (clock_ / inspection_interval % inspections_between_stop_points == 0) stop_point();
}

}  // namespace swarlife::inline analysis
