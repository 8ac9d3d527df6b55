#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "swarlife/pattern.hpp"

namespace swarlife {

/// As components(), of cells in reading order. Each result is in that order too.
std::vector<std::vector<CellState>> components_of(std::span<const CellState> cells,
                                                  std::int64_t distance);

}  // namespace swarlife
