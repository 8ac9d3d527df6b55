#pragma once

// The first stage on the way to a pattern's fate, for identify and search alike. Nearly all small
// patterns end here, in tens of microseconds. The rest go on to the engines: see analysis/fate.hpp.

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/seeds/seed_run.hpp"

namespace swarlife::inline analysis {

class SeedRunner {
 public:
  struct Size {
    Plots::Size plots;
    SeedLimits limits;
  };

  /// A plot of 1,428 by 1,280 cells, which all but one Life soup in some thousands keeps to.
  static constexpr Size one_plot{{1, 51, 5}, {1 << 15, 1 << 10, 1 << 18, 128, 100'000, false}};

  /// Side by side they keep the processor busy. More would crowd the first-level cache.
  static constexpr Size several_plots{{6, 51, 5}, one_plot.limits};

  /// Whether seeds can run in plots under this rule, and whether these cells are a seed.
  static bool takes(const Rule& rule);
  static bool takes(const CellRows& cells);

  SeedRunner(const PreparedRule& rule, Separator& separator, const Size& size);

  [[nodiscard]] std::span<SeedRun> runs() { return runs_; }
  [[nodiscard]] ShipCatalogue& ships() { return tools_.ships; }

  /// The run must be vacant.
  void start(SeedRun& run, const CellRows& cells) const { run.start(cells, clock_); }

  /// With one plot: ends what ran there, and starts these cells.
  SeedRun& start_alone(const CellRows& cells, bool with_snapshots);

  /// To the next inspection, or until a run that is alone ends. Throws Stopped.
  void advance();

 private:
  SeedTools tools_;
  std::vector<SeedRun> runs_;
  std::int64_t clock_ = 0;
  bool with_snapshots_ = false;
};

}  // namespace swarlife::inline analysis
