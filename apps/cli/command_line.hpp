#pragma once

#include <optional>
#include <span>

#include "cli/command.hpp"

namespace swarlife::cli {

struct Invocation {
  const Command* command;
  Arguments arguments;
};

/// Option::help, with the choices and the environment variable.
std::string full_help(const Option& option);

/// None after it has answered --help or --version. Throws UsageError.
std::optional<Invocation> parse_command_line(std::span<const Command> commands, int argc,
                                             const char* const* argv);

}  // namespace swarlife::cli
