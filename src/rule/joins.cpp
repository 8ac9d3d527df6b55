#include "rule/joins.hpp"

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

}  // namespace

// Edges are joined both ways, so a cell is read from beside the cell that it reads itself.
void add_images(const Grid& grid, Cell cell, std::vector<Cell>& images) {
  for_each_outside_neighbour(grid, cell, [&](Cell outside) {
    for_each_outside_neighbour(grid, joined_cell(grid, outside).value_or(cell), [&](Cell image) {
      if (joined_cell(grid, image) == cell) images.push_back(image);
    });
  });
}

std::vector<Cell> outside_corners(const Grid& grid) {
  if (!is_finite(grid)) return {};
  return {{-1, -1}, {grid.width, -1}, {-1, grid.height}, {grid.width, grid.height}};
}

}  // namespace swarlife
