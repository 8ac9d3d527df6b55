#pragma once

#include "cli/command.hpp"
#include "swarlife/search.hpp"

namespace swarlife::cli {

/// `search --mpi`. Returns the exit status.
int search_on_cluster(const Arguments& arguments, const SearchOptions& options);

}  // namespace swarlife::cli
