#pragma once

#include <optional>
#include <string>

#include "cli/frame_names.hpp"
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
  std::optional<FrameNames> frames;  ///< Instead of `output`: each report's cells are saved.
  std::optional<std::string> checkpoint;
  std::optional<double> seconds_between_checkpoints;
};

/// Throws if the output or the checkpoint could not be written, so that no run ends in that.
void check_destinations(const Plan& plan);

/// Advances, reports and saves, and returns the exit status. However the run ends, the last
/// complete generation goes to the checkpoint and the output.
int drive(Simulation& simulation, const Plan& plan);

}  // namespace swarlife::cli
