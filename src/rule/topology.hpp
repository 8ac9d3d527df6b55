#pragma once

#include <optional>

#include "swarlife/rule.hpp"

namespace swarlife {

/// The cell that is read in place of `cell`, which lies on the grid or one step outside it.
/// Both are counted from corner_of(). None means dead.
std::optional<Cell> joined_cell(const Grid& grid, Cell cell);

/// Visits each cell that lies one step outside a finite grid, counted from corner_of().
template <class Visit>
void for_each_cell_around(const Grid& grid, const Visit& visit) {
  for (const std::int64_t y : {std::int64_t{-1}, grid.height}) {
    for (std::int64_t x = -1; x <= grid.width; ++x) visit(Cell{x, y});
  }
  for (std::int64_t y = 0; y < grid.height; ++y) {
    for (const std::int64_t x : {std::int64_t{-1}, grid.width}) visit(Cell{x, y});
  }
}

}  // namespace swarlife
