#pragma once

// How `search` and `merge` hand over a census.

#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "swarlife/search.hpp"

namespace swarlife::cli {

/// -o and --json.
Options census_options();

/// Throws what saving would, so that a long search does not end in it.
void check_census_outputs(const Arguments& arguments);

/// This run's part in a census.
struct SearchPace {
  std::uint64_t soups = 0;
  double seconds = 0;
};

/// Saves the files, then prints the table or the JSON. One failure does not keep the rest from
/// being tried.
void deliver_census(const Arguments& arguments, const Census& census,
                    const std::optional<SearchPace>& pace);

/// The command line that shows a soup, quoted for a shell; or the label of the user's own soup.
std::string view_command_for(const SoupId& soup, const Census& census);

}  // namespace swarlife::cli
