#include "engine/quick/edges.hpp"

#include <bit>

#include "rule/joins.hpp"
#include "rule/topology.hpp"

namespace swarlife {
namespace {

void copy_cell_by_cell(const Grid& grid, TileGrid& tiles) {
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
  for (const Cell image : images) tiles.change_cell(image, true);
}

/// For a tube, or a torus without a shift. Images that land on an edge are copied again, which puts
/// a cell beyond a corner only where it belongs.
void copy_line_by_line(const Grid& grid, TileGrid& tiles) {
  // The rim grows as images make new tiles.
  for (std::size_t i = 0, count = tiles.rim().size(); i < count; ++i) {
    const Square& square = tiles.rim()[i]->phases[tiles.phase()];
    const Cell corner = tiles.rim()[i]->corner(tiles.phase());
    for (const std::int64_t way : {1, -1}) {
      const std::int64_t y = (way > 0 ? 0 : grid.height - 1) - corner.y;
      if (grid.height > 0 && y >= 0 && y < square_side) {
        const std::uint32_t row = square.row(static_cast<int>(y));
        for (const int x : {0, block_side}) {
          const std::array half{static_cast<std::uint16_t>(row >> x)};
          if (half[0] == 0) continue;
          tiles.change_cells({corner.x + x, corner.y + y + way * grid.height}, half, true);
        }
      }
      const std::int64_t x = (way > 0 ? 0 : grid.width - 1) - corner.x;
      if (grid.width > 0 && x >= 0 && x < square_side && (square.used_columns() >> x & 1) != 0) {
        std::array<std::uint16_t, square_side> column{};
        for (int at = 0; at < square_side; ++at) column[at] = square.row(at) >> x & 1;
        tiles.change_cells({corner.x + x + way * grid.width, corner.y}, column, true);
      }
    }
  }
}

}  // namespace

bool touches_edge(const Grid& grid, Cell position) {
  return (lines_inside(position.x * tile_side, grid.width, 1) &
          lines_inside(position.y * tile_side, grid.height, 1)) != ~0U;
}

void copy_across_edges(const Grid& grid, TileGrid& tiles) {
  if (grid.kind == Grid::Kind::plane || tiles.rim().empty()) return;
  if (has_straight_edges(grid)) {
    copy_line_by_line(grid, tiles);
  } else {
    copy_cell_by_cell(grid, tiles);
  }
  for (const Cell corner : outside_corners(grid)) {
    if (tiles.alive(joined_cell(grid, corner).value_or(corner))) tiles.change_cell(corner, true);
  }
}

void erase_outside(const Grid& grid, TileGrid& tiles) {
  for (Tile* tile : tiles.rim()) {
    const Cell corner = tile->corner(tiles.phase());
    tiles.keep_only(*tile, lines_inside(corner.x, grid.width, 0),
                    lines_inside(corner.y, grid.height, 0));
  }
}

}  // namespace swarlife
