#pragma once

// Tiles know only the unbounded plane. So before each generation on a bounded grid, the cells near
// each edge are copied to just outside the edge that is joined to it. Cells are counted from
// corner_of().

#include <algorithm>
#include <cstdint>
#include <vector>

#include "support/moves.hpp"
#include "support/numbers.hpp"
#include "swarlife/geometry.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {

/// Which of 32 lines from `first` on lie in [0, side). An infinite side holds all.
inline std::uint32_t lines_inside(std::int64_t first, std::int64_t side) {
  if (side == 0) return ~0U;
  return static_cast<std::uint32_t>(low_bits(side - first) & ~low_bits(-first));
}

class Joins {
 public:
  /// Only with a range of 1 may the grid be twisted or shifted.
  Joins(const Grid& grid, int range);

  /// The grid's cells. An infinite side reaches as far as tiles can.
  [[nodiscard]] const CellBox& bounds() const { return bounds_; }

  /// Whether some of the cells are within range of an edge, or beyond it.
  [[nodiscard]] bool touch(const CellBox& cells) const {
    return is_bounded(grid_) && !contains(bounds_, grown(cells, range_));
  }

  /// Calls `copy(part, shift)` for each part of `cells` that is also read where `shift` moves it.
  /// Across a twist or a shift the parts are single cells, and only those for which `matters`
  /// holds.
  template <class Matters, class Copy>
  void for_each_part(const CellBox& cells, const Matters& matters, const Copy& copy) {
    const CellBox inside = intersection(cells, bounds_);
    if (grid_.kind == Grid::Kind::plane || is_empty(inside)) return;
    if (has_straight_edges(grid_)) return for_each_strip(inside, copy);
    const auto copy_cell = [&](Cell cell) {
      if (!contains(inside, cell.x, cell.y) || !matters(cell)) return;
      for (const Cell image : images_of(cell)) {
        copy(CellBox{cell.x, cell.y, 1, 1}, image - cell);
      }
    };
    for (const std::int64_t y : {bounds_.y, end_y(bounds_) - 1}) {
      if (y < inside.y || y >= end_y(inside)) continue;
      for (std::int64_t x = inside.x; x < end_x(inside); ++x) copy_cell({x, y});
    }
    for (const std::int64_t x : {bounds_.x, end_x(bounds_) - 1}) {
      if (x < inside.x || x >= end_x(inside)) continue;
      for (std::int64_t y = inside.y; y < end_y(inside); ++y) copy_cell({x, y});
    }
  }

 private:
  struct Corner {
    Cell outside;
    Cell read_instead;
  };

  /// What lies near the start of a side is also read from beyond its end, and the other way round.
  template <class Copy>
  void for_each_strip(const CellBox& cells, const Copy& copy) const {
    const CellBox near = grown(cells, range_);
    const Cell first{end_x(near) > end_x(bounds_) ? -1 : 0, end_y(near) > end_y(bounds_) ? -1 : 0};
    const Cell last{near.x < bounds_.x ? 1 : 0, near.y < bounds_.y ? 1 : 0};
    for (std::int64_t down = first.y; down <= last.y; ++down) {
      for (std::int64_t across = first.x; across <= last.x; ++across) {
        if (across == 0 && down == 0) continue;
        const Cell shift{across * grid_.width, down * grid_.height};
        copy(intersection(cells, translated(grown(bounds_, range_), -shift.x, -shift.y)), shift);
      }
    }
  }

  /// The places outside the grid at which a cell is read. Valid until the next call.
  const std::vector<Cell>& images_of(Cell cell);

  Grid grid_;
  int range_;
  CellBox bounds_;
  std::vector<Corner> corners_;
  std::vector<Cell> images_;
};

}  // namespace swarlife
