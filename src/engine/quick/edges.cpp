#include "engine/quick/edges.hpp"

#include <bit>

#include "rule/topology.hpp"

namespace swarlife {
namespace {

/// Which of 32 lines from `first` on lie in [inset, side - inset). An infinite side holds all.
std::uint32_t lines_inside(std::int64_t first, std::int64_t side, int inset) {
  if (side == 0) return ~0U;
  return static_cast<std::uint32_t>(low_bits(side - inset - first) & ~low_bits(inset - first));
}

template <class Visit>
void for_each_outside_neighbour(const Grid& grid, Cell cell, Visit visit) {
  for (const Cell next : {Cell{cell.x - 1, cell.y}, Cell{cell.x + 1, cell.y},
                          Cell{cell.x, cell.y - 1}, Cell{cell.x, cell.y + 1}}) {
    if (!grid_contains(grid, next)) visit(next);
  }
}

/// Edges are joined both ways, so a cell is read from beside the cell that it reads itself.
void add_images(const Grid& grid, Cell cell, std::vector<Cell>& images) {
  for_each_outside_neighbour(grid, cell, [&](Cell outside) {
    for_each_outside_neighbour(grid, joined_cell(grid, outside).value_or(cell), [&](Cell image) {
      if (joined_cell(grid, image) == cell) images.push_back(image);
    });
  });
}

}  // namespace

bool touches_edge(const Grid& grid, Cell position) {
  return (lines_inside(position.x * tile_side, grid.width, 1) &
          lines_inside(position.y * tile_side, grid.height, 1)) != ~0U;
}

void copy_across_edges(const Grid& grid, TileGrid& tiles) {
  if (grid.kind == Grid::Kind::plane || tiles.rim().empty()) return;
  std::vector<Cell> images;
  for (const Tile* tile : tiles.rim()) {
    const Cell corner = tile->corner(tiles.phase());
    const std::uint32_t inner_columns = lines_inside(corner.x, grid.width, 1);
    const std::uint32_t inner_rows = lines_inside(corner.y, grid.height, 1);
    for (int y = 0; y < square_side; ++y) {
      std::uint32_t on_edge = tile->phases[tiles.phase()].row(y);
      if ((inner_rows >> y & 1) != 0) on_edge &= ~inner_columns;
      for (; on_edge != 0; on_edge &= on_edge - 1) {
        add_images(grid, {corner.x + std::countr_zero(on_edge), corner.y + y}, images);
      }
    }
  }
  if (is_finite(grid)) {
    for (const Cell corner : {Cell{-1, -1}, Cell{grid.width, -1}, Cell{-1, grid.height},
                              Cell{grid.width, grid.height}}) {
      if (tiles.alive(joined_cell(grid, corner).value_or(corner))) images.push_back(corner);
    }
  }
  for (const Cell image : images) tiles.change_cell(image, true);
}

void erase_outside(const Grid& grid, TileGrid& tiles) {
  for (Tile* tile : tiles.rim()) {
    const Cell corner = tile->corner(tiles.phase());
    tiles.keep_only(*tile, lines_inside(corner.x, grid.width, 0),
                    lines_inside(corner.y, grid.height, 0));
  }
}

}  // namespace swarlife
