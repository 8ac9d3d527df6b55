#pragma once

// How a command uses the ranks of mpirun.

#include <functional>
#include <span>

#include "cli/command.hpp"
#include "cli/driver.hpp"
#include "mpi/cluster.hpp"
#include "swarlife/search.hpp"
#include "swarlife/universe.hpp"

namespace swarlife::cli {

/// `swarlife run --mpi`, for every rank. Only rank 0 reports, fails or returns other than 0.
int run_on_cluster(const Arguments& arguments, const Plan& plan);

/// `swarlife search --mpi`, likewise.
int search_on_cluster(const Arguments& arguments, const SearchOptions& options);

/// Starts MPI, and returns the exit status that `work` does. A failure within Cluster::together()
/// is thrown on rank 0 alone, so that it is reported once; the other ranks then return 0.
int run_on_ranks(const std::function<int(const mpi::Cluster&)>& work);

/// universe_options() with threads and memory filled in. By default, the ranks on a machine share
/// its cores and its memory.
UniverseOptions share_of_machine(const Arguments& arguments, const mpi::Cluster& cluster);

/// Call it before reporting an error that came before MPI started. Every rank is likely to have
/// that error, so all but rank 0 wait a while, and the launcher ends them before they repeat it.
void let_rank_zero_speak_first(std::span<const char* const> command_line);

}  // namespace swarlife::cli
