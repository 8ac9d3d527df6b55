#pragma once

#include <vector>

#include "cli/command.hpp"

namespace swarlife::cli {

/// In the order of --help.
inline std::vector<Command> all_commands() {
  std::vector<Command> commands;
  return commands;
}

}  // namespace swarlife::cli
