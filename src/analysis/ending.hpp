#pragma once

// From a proof that a run ends periodic to all that an Identity says of it. Generations and
// positions are the run's own.

#include "analysis/forecast.hpp"
#include "analysis/history.hpp"
#include "analysis/run.hpp"
#include "analysis/workshop.hpp"

namespace swarlife::inline analysis {

class Ending {
 public:
  Ending(Workshop& workshop, Run& run, const Samples& samples, bool with_cells)
      : workshop_(workshop), run_(run), samples_(samples), with_cells_(with_cells) {}

  /// The run stands at the forecast's time 0, and its objects never meet.
  Identity of_objects(const Forecast& forecast);

  /// The run stands within a cycle of the whole pattern.
  Identity of_cycle();

  /// The run has no cells left.
  Identity of_death();

 private:
  void add_objects(Identity& identity, const Forecast& forecast, std::int64_t time) const;
  void add_facts_of_repeat(Identity& identity);

  Workshop& workshop_;
  Run& run_;
  const Samples& samples_;
  bool with_cells_;
};

}  // namespace swarlife::inline analysis
