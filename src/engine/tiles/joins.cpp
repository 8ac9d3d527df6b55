#include "engine/tiles/joins.hpp"

#include "rule/topology.hpp"

namespace swarlife {
namespace {

template <class Visit>
void for_each_outside_neighbour(const Grid& grid, Cell cell, Visit visit) {
  for (const Cell next : {Cell{cell.x - 1, cell.y}, Cell{cell.x + 1, cell.y},
                          Cell{cell.x, cell.y - 1}, Cell{cell.x, cell.y + 1}}) {
    if (!grid_contains(grid, next)) visit(next);
  }
}

CellBox bounds_of(const Grid& grid) {
  constexpr std::int64_t far = std::int64_t{1} << 61;
  return {grid.width != 0 ? 0 : -far, grid.height != 0 ? 0 : -far,
          grid.width != 0 ? grid.width : 2 * far, grid.height != 0 ? grid.height : 2 * far};
}

}  // namespace

Joins::Joins(const Grid& grid, int range) : grid_(grid), range_(range), bounds_(bounds_of(grid)) {
  if (!is_finite(grid) || has_straight_edges(grid)) return;
  for (const Cell outside :
       {Cell{-1, -1}, {grid.width, -1}, {-1, grid.height}, {grid.width, grid.height}}) {
    corners_.push_back({outside, joined_cell(grid, outside).value_or(outside)});
  }
}

// Edges are joined both ways, so a cell is read from beside the cell that it reads itself.
const std::vector<Cell>& Joins::images_of(Cell cell) {
  images_.clear();
  for_each_outside_neighbour(grid_, cell, [&](Cell outside) {
    for_each_outside_neighbour(grid_, joined_cell(grid_, outside).value_or(cell), [&](Cell image) {
      if (joined_cell(grid_, image) == cell) images_.push_back(image);
    });
  });
  for (const auto& [outside, read_instead] : corners_) {
    if (read_instead == cell) images_.push_back(outside);
  }
  return images_;
}

}  // namespace swarlife
