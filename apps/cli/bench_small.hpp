#pragma once

#include "swarlife/universe.hpp"

namespace swarlife::cli {

/// Times the tiny runs that scripts make by the million, and prints a table.
void bench_small_runs(const UniverseOptions& options);

}  // namespace swarlife::cli
