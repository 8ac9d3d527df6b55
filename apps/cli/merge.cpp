#include "cli/census_report.hpp"
#include "cli/commands.hpp"
#include "swarlife/error.hpp"

namespace swarlife::cli {
namespace {

int merge_censuses(const Arguments& arguments) {
  check_census_outputs(arguments);
  std::optional<Census> all;
  for (const std::string& path : arguments.texts("RESULTS")) {
    Census census = read_census_file(path);
    try {
      if (all) all->merge(census);
    } catch (const Error& error) {
      throw Error("cannot merge " + path + ": " + error.what());
    }
    if (!all) all = std::move(census);
  }
  deliver_census(arguments, all.value(), std::nullopt);
  return exit_done;
}

}  // namespace

Command merge_command() {
  const Option results{.names = "RESULTS",
                       .value = "",
                       .help = "The .json files or checkpoints of searches",
                       .required = true,
                       .repeats = true};
  return {.name = "merge",
          .summary = "Add up the results of searches, or change their format",
          .options = joined({{results}, census_options()}),
          .examples = {"swarlife merge part-*.json -o all.json -o all.html"},
          .run = merge_censuses,
          .notes = "Refuses results that share a soup, or differ in rule or symmetry."};
}

}  // namespace swarlife::cli
