// The only file that includes CLI11, which is slow to compile.

#include "cli/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "cli/console.hpp"
#include "os/machine.hpp"
#include "swarlife/universe.hpp"

namespace swarlife::cli {
namespace {

constexpr const char* first_steps = R"(
Examples:
  swarlife run acorn -g 5206
  swarlife run breeder.rle -g 10^30 -o far.mc
  swarlife view gosper-gun

`swarlife COMMAND --help` lists the options of a command.
Exit status: 0 done, 1 bad input or a failed run, 2 bad usage, 130 interrupted.)";

std::string version_text() {
  const std::vector<std::string_view> sets = instruction_sets();
  const std::string forced = environment_variable("SWARLIFE_INSTRUCTION_SET").value_or("");
  const auto chosen = std::find(sets.begin(), sets.end(), forced);
  return fmt::format("swarlife {}\ninstruction set: {} (this machine runs {})", SWARLIFE_VERSION,
                     chosen != sets.end() ? *chosen : sets.front(), fmt::join(sets, ", "));
}

void declare(CLI::App& app, const Option& option) {
  const std::string help = wrapped(full_help(option), 66);
  CLI::Option* declared = option.is_flag()
                              ? app.add_flag(option.names, help)
                              : app.add_option(option.names, CLI::callback_t{}, help)->take_last();
  if (option.is_flag()) declared->disable_flag_override();
  if (option.repeats) declared->take_all();
  if (option.repeats && option.is_positional()) declared->expected(1, -1)->allow_extra_args();
  declared->type_name(option.value)->required(option.required)->envname(option.environment);
  declared->option_text(option.value.empty() ? " " : option.value);
}

void declare(CLI::App& program, const Command& command) {
  CLI::App& app = *program.add_subcommand(command.name, command.summary);
  for (const Option& option : command.options) declare(app, option);
  std::string footer = command.notes.empty() ? "" : "\n" + command.notes + "\n";
  footer += "\nExamples:";
  for (const std::string& example : command.examples) footer += "\n  " + example;
  app.footer(footer.substr(1))->group(command.is_hidden() ? "" : "Commands");
}

Arguments arguments_of(const Command& command, const CLI::App& app) {
  Arguments arguments;
  for (const Option& option : command.options) {
    const CLI::results_t& given = app.get_option(option.key())->results();
    if (given.empty()) continue;
    const auto& choices = option.choices;
    if (!choices.empty() && std::count(choices.begin(), choices.end(), given.back()) == 0) {
      throw UsageError(fmt::format("{}: '{}' is not one of {}", option.key(), given.back(),
                                   fmt::join(choices, ", ")));
    }
    for (const std::string& value : std::span(given).last(option.repeats ? given.size() : 1)) {
      arguments.add(option.key(), value);
    }
  }
  return arguments;
}

void require_known_command(std::span<const Command> commands, std::string_view word) {
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    if (word.starts_with('-') || word == command.name) return;
    if (!command.is_hidden()) names.emplace_back(command.name);
  }
  throw UsageError(
      fmt::format("unknown command '{}'; the commands are {}", word, fmt::join(names, ", ")));
}

}  // namespace

std::string full_help(const Option& option) {
  std::string help = option.help;
  if (!option.choices.empty()) help += fmt::format(": {}", fmt::join(option.choices, ", "));
  if (!option.environment.empty()) help += ". Or set " + option.environment;
  return help;
}

std::optional<Invocation> parse_command_line(std::span<const Command> commands, int argc,
                                             const char* const* argv) {
  CLI::App program("swarlife: a fast, exact engine for the Game of Life and its kin", "swarlife");
  program.get_formatter()->column_width(30);
  program.get_formatter()->label("SUBCOMMAND", "COMMAND");
  program.set_help_flag("-h,--help", "Show this help");
  program.set_version_flag("--version", version_text, "Show the version and the instruction set");
  program.require_subcommand(0, 1)->footer(std::string(first_steps).substr(1));
  for (const Command& command : commands) declare(program, command);
  if (argc > 1) require_known_command(commands, argv[1]);
  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& request) {
    program.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  for (const Command& command : commands) {
    const CLI::App& app = *program.get_subcommand(command.name);
    if (app.parsed()) return Invocation{&command, arguments_of(command, app)};
  }
  std::cerr << program.help();
  throw UsageError("a command is required");
}

}  // namespace swarlife::cli
