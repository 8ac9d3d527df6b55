#pragma once

#include <optional>

#include "swarlife/rule.hpp"

namespace swarlife {

/// The cell that is read in place of `cell`, which lies on the grid or one step outside it.
/// Both are counted from corner_of(). None means dead.
std::optional<Cell> joined_cell(const Grid& grid, Cell cell);

}  // namespace swarlife
