#pragma once

#include <optional>
#include <string>

#include "cli/report.hpp"
#include "cli/simulation.hpp"

namespace swarlife::cli {

/// What to do with a simulation.
struct Plan {
  BigInt generations;  ///< Counted from Simulation::first_generation().
  std::optional<BigInt> report_every;
  ReportStyle style = ReportStyle::summary;
  bool with_hash = false;
  std::optional<std::string> output;
  std::optional<double> seconds_between_checkpoints;
};

/// Advances, reports and saves, and returns the exit status. However the run ends, the last
/// complete generation goes to the checkpoint and the output.
int drive(Simulation& simulation, const Plan& plan);

}  // namespace swarlife::cli
