#pragma once

#include <span>
#include <vector>

#include "experiments/body.hpp"

namespace swarlife::inline experiments {

/// As components(), of cells in reading order. Each result is in that order too.
std::vector<CellList> components_of(std::span<const CellState> cells, std::int64_t distance);

}  // namespace swarlife::inline experiments
