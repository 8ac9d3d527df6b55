#pragma once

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

/// In the order of --help.
inline std::vector<Command> all_commands() {
  std::vector<Command> commands;
  commands.push_back(run_command());
  commands.push_back(convert_command());
  commands.push_back(identify_command());
  commands.push_back(search_command());
  commands.push_back(merge_command());
  commands.push_back(collide_command());
  commands.push_back(catalyse_command());
  commands.push_back(render_command());
  commands.push_back(watch_command());
  commands.push_back(view_command());
  commands.push_back(bench_command());
  commands.push_back(manual_command());
  return commands;
}

}  // namespace swarlife::cli
