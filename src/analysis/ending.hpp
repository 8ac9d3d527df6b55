#pragma once

// From a proof that a run ends periodic to all that an Identity says of it. Generations and
// positions are the run's own.

#include "analysis/forecast.hpp"
#include "analysis/history.hpp"
#include "analysis/lifespan.hpp"
#include "analysis/rule_tools.hpp"
#include "analysis/run.hpp"

namespace swarlife::inline analysis {

/// Of a pattern whose objects never meet from generation `end` on, which is the forecast's time 0.
/// `parity` is that of its first generation.
Identity identity_of(const RuleTools& tools, const Forecast& forecast, std::int64_t end,
                     const Lifespan& lifespan, int parity, bool with_cells);

class Ending {
 public:
  Ending(RuleTools& tools, Run& run, const Samples& samples, bool with_cells)
      : tools_(tools), run_(run), samples_(samples), with_cells_(with_cells) {}

  /// The run stands at the forecast's time 0, and its objects never meet.
  Identity of_objects(const Forecast& forecast);

  /// The run stands within a cycle of the whole pattern.
  Identity of_cycle();

  /// The run has no cells left.
  Identity of_death();

 private:
  RuleTools& tools_;
  Run& run_;
  const Samples& samples_;
  bool with_cells_;
};

}  // namespace swarlife::inline analysis
