#include <exception>
#include <string>

#include "cli/command_line.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/ranks.hpp"
#include "os/program/process.hpp"
#include "os/program/signals.hpp"

namespace swarlife::cli {
namespace {

int dispatch(int argc, const char* const* argv) {
  const std::vector<Command> commands = commands_for(argc > 1 ? argv[1] : "");
  try {
    const std::optional<Invocation> invocation = parse_command_line(commands, argc, argv);
    const int status = invocation ? invocation->command->run(invocation->arguments) : exit_done;
    if (status == exit_done) flush_output();
    return status;
  } catch (const UsageError& error) {
    const std::string command = commands.size() == 1 ? commands[0].name + " " : "";
    let_rank_zero_speak_first({argv, argv + argc});
    print_error(error.what());
    print_note("see `swarlife " + command + "--help`");
    return exit_bad_usage;
  }
}

}  // namespace
}  // namespace swarlife::cli

int main(int argc, char** argv) {
  using namespace swarlife;
  using namespace swarlife::cli;
  set_default_signals();
  int status = exit_failed;
  try {
    status = call_with_deep_stack([&] { return dispatch(argc, argv); });
  } catch (const std::exception& error) {
    let_rank_zero_speak_first({argv, argv + argc});
    print_error(cause_of(error));
  }
  die_if_stopped_by_terminal();
  return status;
}
