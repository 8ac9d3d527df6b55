#pragma once

// For engines that know only the unbounded plane, and so copy the cells on each edge of a grid to
// just outside the edge that is joined to it. Cells are counted from corner_of().

#include <cstdint>
#include <vector>

#include "support/numbers.hpp"
#include "swarlife/geometry.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {

/// Which of 32 lines from `first` on lie in [inset, side - inset). An infinite side holds all.
inline std::uint32_t lines_inside(std::int64_t first, std::int64_t side, int inset) {
  if (side == 0) return ~0U;
  return static_cast<std::uint32_t>(low_bits(side - inset - first) & ~low_bits(inset - first));
}

/// Adds the places beside the edges at which `cell` is read. The outside corners are not among
/// them.
void add_images(const Grid& grid, Cell cell, std::vector<Cell>& images);

/// None unless the grid is finite.
std::vector<Cell> outside_corners(const Grid& grid);

}  // namespace swarlife
