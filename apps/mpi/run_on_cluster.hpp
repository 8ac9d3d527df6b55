#pragma once

#include <span>

#include "cli/command.hpp"
#include "cli/driver.hpp"

namespace swarlife::mpi {

/// `swarlife run --mpi`, for every rank. Only rank 0 reports, fails or returns other than 0.
int run_on_cluster(const cli::Arguments& arguments, const cli::Plan& plan);

/// Call it before reporting an error that came before MPI started. Every rank is likely to have
/// that error, so all but rank 0 wait a while, and the launcher ends them before they repeat it.
void let_rank_zero_speak_first(std::span<const char* const> command_line);

}  // namespace swarlife::mpi
