// The man page and the bash completion, made from the descriptions of the commands while building.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/command_line.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"

namespace swarlife::cli {
namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos;
       at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

/// Text that troff prints as it is, even at the start of a line.
std::string troff(const std::string& text) {
  std::string escaped = replaced(replaced(text, "\\", "\\e"), "-", "\\-");
  escaped = replaced(replaced(escaped, "^", "\\(ha"), "'", "\\(aq");
  return "\\&" + replaced(escaped, "\n", "\n\\&");
}

std::string synopsis(const Command& command) {
  std::string text = "swarlife " + command.name;
  for (const Option& option : command.options) {
    if (option.is_positional()) {
      text += option.required ? " " + option.names : " [" + option.names + "]";
    } else if (option.required) {
      text += " " + option.names.substr(0, option.names.find(',')) + " " + option.value;
    }
  }
  return text + " [OPTIONS]";
}

void print_section(const Command& command) {
  fmt::print(".SS {}\n{}.\n", command.name, troff(command.summary));
  for (const Option& option : command.options) {
    fmt::print(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\n", troff(replaced(option.names, ",", ", ")),
               troff(option.value), troff(full_help(option)));
  }
  if (!command.notes.empty()) fmt::print(".PP\n{}\n", troff(command.notes));
  fmt::print(".PP\nExamples:\n.RS\n.nf\n");
  for (const std::string& example : command.examples) fmt::print("{}\n", troff(example));
  fmt::print(".fi\n.RE\n");
}

void print_man_page(std::vector<Command> commands) {
  fmt::print(R"(.TH SWARLIFE 1 "" "swarlife" "User Commands"
.SH NAME
swarlife \- run, identify and draw patterns of the Game of Life and its kin
.SH SYNOPSIS
.nf
)");
  for (const Command& command : commands) fmt::print("{}\n", troff(synopsis(command)));
  fmt::print(R"(.fi
.SH DESCRIPTION
swarlife advances two-state cellular automata exactly, by any number of generations, and chooses
the algorithm itself.
It reads RLE, macrocell, plaintext, Life 1.05 and 1.06, MCell and dblife files, gzipped or not.
Results go to standard output; errors, warnings and the progress bar go to standard error.
.SH COMMANDS
)");
  for (Command& command : commands) {
    for (Option& option : command.options) {
      // The page may be read on another machine than the one that built it.
      if (option.key() != "--instruction-set") continue;
      option.choices = {"see swarlife --version"};
    }
    print_section(command);
  }
  fmt::print(R"(.SH EXIT STATUS
0 done, 1 bad input or a failed run, 2 bad usage, 130 stopped by Ctrl-C, 143 stopped by SIGTERM.
.SH SEE ALSO
The full manual is installed in \fIshare/doc/swarlife\fR.
)");
}

/// What bash offers after the option: its choices, file names, or nothing.
std::string value_completion(const Option& option) {
  if (option.key() == "--instruction-set") {
    return R"sh(words=$("$1" --version | sed -n 's/.* runs \(.*\))/\1/p' | tr -d ,))sh";
  }
  if (option.value == "FILE" || option.value == "OUT") return "files=1";
  return fmt::format("words='{}'", fmt::join(option.choices, " "));
}

void print_completion(const std::vector<Command>& commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names += command.name + " ";
    std::string options;
    for (const Option& option : command.options) {
      if (option.is_positional()) continue;
      options += option.key() + " ";
      if (option.is_flag()) continue;
      cases += fmt::format("    {0}:{1}:*) {2} ;;\n", command.name,
                           replaced(option.names, ",", ":* | " + command.name + ":"),
                           value_completion(option));
    }
    cases += fmt::format("    {}:*:-*) words='{}--help' ;;\n", command.name, options);
  }
  fmt::print(R"(# bash completion for swarlife
_swarlife() {{
  local words='' files=''
  local command=${{COMP_WORDS[1]}}
  if ((COMP_CWORD == 1)); then command=''; fi
  case $command:$3:$2 in
    :*) words='{}--help --version' ;;
{}    *) files=1 ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
  if [[ $files ]]; then compopt -o default 2>/dev/null; fi
}}
complete -F _swarlife swarlife
)",
             names, cases);
}

int print_manual(const Arguments& arguments) {
  std::vector<Command> commands = commands_for("");
  std::erase_if(commands, [](const Command& command) { return command.is_hidden(); });
  if (arguments.has("--bash")) {
    print_completion(commands);
  } else {
    print_man_page(commands);
  }
  return exit_done;
}

}  // namespace

Command manual_command() {
  return {.name = "_manual",
          .summary = "Print the man page",
          .options = {{"--bash", "", "Print the bash completion instead"}},
          .examples = {"swarlife _manual | man -l -"},
          .run = print_manual};
}

}  // namespace swarlife::cli
