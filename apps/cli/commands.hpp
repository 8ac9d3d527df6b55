#pragma once

#include <string_view>
#include <vector>

#include "cli/command.hpp"

namespace swarlife::cli {

Command run_command();
Command convert_command();
Command identify_command();
Command search_command();
Command merge_command();
Command collide_command();
Command catalyse_command();
Command render_command();
Command watch_command();
Command view_command();
Command bench_command();
Command manual_command();

/// The one of that name, since making all would take a tenth of a short run. Otherwise all, in the
/// order of --help.
inline std::vector<Command> commands_for(std::string_view name) {
  std::vector<Command> commands;
  for (const auto make : {run_command, convert_command, identify_command, search_command,
                          merge_command, collide_command, catalyse_command, render_command,
                          watch_command, view_command, bench_command, manual_command}) {
    if (commands.emplace_back(make()).name != name) continue;
    commands.erase(commands.begin(), commands.end() - 1);
    break;
  }
  return commands;
}

}  // namespace swarlife::cli
