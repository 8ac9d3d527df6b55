#pragma once

// Once a run is known to end periodic, these go back to find when it became so.

#include <cstdint>

#include "analysis/forecast.hpp"

namespace swarlife::inline analysis {

class Run;

struct Lifespan {
  std::int64_t by_cells = 0;
  std::int64_t by_population = 0;  ///< Never the later of the two.
  std::int64_t population = 0;     ///< The residue at `by_population`.
};

/// Runs the `cells` of generation `from` until they join the forecast for good, as they have by its
/// time 0, which is generation `end`. Neither figure is less than `from`.
Lifespan lifespan_from(const CellRows& cells, int parity, std::int64_t from,
                       const Forecast& forecast, std::int64_t end);

/// The run stands at the forecast's time 0, and keeps to the forecast from there on.
Lifespan lifespan_of(Run& run, const Forecast& forecast);

/// The whole pattern has repeated, and the run stands within its cycle.
struct WholeCycle {
  Motion motion;  ///< With the least period.
  Lifespan lifespan;
};
WholeCycle whole_cycle_of(Run& run, double bytes);

}  // namespace swarlife::inline analysis
