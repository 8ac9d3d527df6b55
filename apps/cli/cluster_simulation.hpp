#pragma once

#include "cli/command.hpp"
#include "cli/driver.hpp"

namespace swarlife::cli {

/// `swarlife run --mpi`, for every rank. Only rank 0 reports, fails or returns other than 0.
int run_on_cluster(const Arguments& arguments, const Plan& plan);

}  // namespace swarlife::cli
