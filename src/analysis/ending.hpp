#pragma once

// From a proof that a run ends periodic to all that an Identity says of it. Generations and
// positions are the run's own.

#include "analysis/forecast.hpp"
#include "analysis/lifespan.hpp"
#include "analysis/rule_tools.hpp"
#include "analysis/run.hpp"

namespace swarlife::inline analysis {

/// Of a pattern whose objects never meet from generation `end` on, which is the forecast's time 0.
/// `parity` is that of its first generation.
Identity identity_of(const RuleTools& tools, const Forecast& forecast, std::int64_t end,
                     const Lifespan& lifespan, int parity, bool with_cells);

/// The run stands at the forecast's time 0, and its objects never meet.
Identity ending_in_objects(const RuleTools& tools, Run& run, const Forecast& forecast,
                           bool with_cells);

/// The run stands within a cycle of the whole pattern.
Identity ending_in_cycle(RuleTools& tools, Run& run, bool with_cells);

/// The run has no cells left.
Identity ending_in_death(Run& run);

}  // namespace swarlife::inline analysis
