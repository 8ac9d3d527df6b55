#pragma once

#include <vector>

#include "cli/command.hpp"

namespace swarlife::cli {

Command run_command();
Command bench_command();
Command manual_command();

/// In the order of --help.
inline std::vector<Command> all_commands() {
  std::vector<Command> commands;
  commands.push_back(run_command());
  commands.push_back(bench_command());
  commands.push_back(manual_command());
  return commands;
}

}  // namespace swarlife::cli
