#pragma once

#include <optional>

#include "swarlife/pattern.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {

inline bool is_bounded(const Grid& grid) { return grid.width > 0 || grid.height > 0; }

/// Both sides are bounded.
inline bool is_finite(const Grid& grid) { return grid.width > 0 && grid.height > 0; }

/// A plane, or a torus without a shift: each side is dead or joins straight to its opposite.
inline bool has_straight_edges(const Grid& grid) {
  return grid.kind == Grid::Kind::plane ||
         (grid.kind == Grid::Kind::torus && grid.shift_x == 0 && grid.shift_y == 0);
}

/// The top-left cell; 0 along an infinite side.
inline Cell corner_of(const Grid& grid) { return {-(grid.width / 2), -(grid.height / 2)}; }

/// Whether the grid has the cell, which is counted from corner_of().
inline bool grid_contains(const Grid& grid, Cell cell) {
  return (grid.width == 0 || (cell.x >= 0 && cell.x < grid.width)) &&
         (grid.height == 0 || (cell.y >= 0 && cell.y < grid.height));
}

/// The cell that is read in place of `cell`, which lies on the grid or one step outside it.
/// Both are counted from corner_of(). None means dead.
std::optional<Cell> joined_cell(const Grid& grid, Cell cell);

}  // namespace swarlife
