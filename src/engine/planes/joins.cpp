// The edges of a bounded grid. A plain torus is copied a side of a tile at a time, and every other
// surface cell by cell.

#include <bit>
#include <vector>

#include "engine/planes/plane_grid.hpp"
#include "rule/joins.hpp"
#include "rule/topology.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

constexpr std::int64_t inset = PlaneGrid::inset;
constexpr int last_line = square_side - 1;

/// A row or column of the grid: the tiles that hold it, and where they do.
struct TileLine {
  explicit TileLine(std::int64_t on_grid)
      : tile(floor_div(on_grid + inset, square_side)),
        within(static_cast<int>(floor_mod(on_grid + inset, square_side))) {}

  std::int64_t tile;
  int within;
};

void copy_column(PlaneGrid& tiles, int phase, const PlaneGrid::Tile& tile, TileLine from,
                 TileLine to) {
  const Square& source = tile.alive[phase];
  if (tile.position.x != from.tile || (source.used_columns() >> from.within & 1) == 0) return;
  Square moved;
  for (std::size_t i = 0; i < moved.words.size(); ++i) {
    moved.words[i] = (source.words[i] >> from.within & 1) << to.within;
  }
  PlaneGrid::Tile& target = tiles.wake({to.tile, tile.position.y});
  for (std::size_t i = 0; i < moved.words.size(); ++i) {
    target.alive[phase].words[i] |= moved.words[i];
  }
  tiles.disturb(target, places_reading(moved.row(0) != 0, moved.row(last_line) != 0, to.within == 0,
                                       to.within == last_line));
}

void add_to_row(PlaneGrid& tiles, int phase, Cell position, int y, std::uint32_t cells) {
  PlaneGrid::Tile& target = tiles.wake(position);
  target.alive[phase].row(y) |= cells;
  tiles.disturb(target,
                places_reading(y == 0, y == last_line, (cells & 1) != 0, cells >> last_line != 0));
}

void copy_row(PlaneGrid& tiles, int phase, const PlaneGrid::Tile& tile, TileLine from,
              TileLine to) {
  const std::uint32_t cells = tile.alive[phase].row(from.within);
  if (tile.position.y != from.tile || cells == 0) return;
  add_to_row(tiles, phase, {tile.position.x, to.tile}, to.within, cells);
}

/// The rows carry the images of the columns with them, which fills the corners.
void copy_across_torus(const Grid& grid, PlaneGrid& tiles, int phase) {
  for (const auto& [side, copy] : {std::pair{grid.width, &copy_column}, {grid.height, &copy_row}}) {
    const std::size_t count = side == 0 ? 0 : tiles.rim().size();
    for (std::size_t i = 0; i < count; ++i) {
      copy(tiles, phase, *tiles.rim()[i], TileLine(0), TileLine(side));
      copy(tiles, phase, *tiles.rim()[i], TileLine(side - 1), TileLine(-1));
    }
  }
}

void copy_cell_by_cell(const Grid& grid, PlaneGrid& tiles, int phase) {
  std::vector<Cell> images;
  for (const PlaneGrid::Tile* tile : tiles.rim()) {
    const Cell corner{tile->position.x * square_side - inset,
                      tile->position.y * square_side - inset};
    const std::uint32_t inner_columns = lines_inside(corner.x, grid.width, 1);
    const std::uint32_t inner_rows = lines_inside(corner.y, grid.height, 1);
    for (int y = 0; y < square_side; ++y) {
      std::uint32_t on_edge = tile->alive[phase].row(y) & tile->on_grid->row(y);
      if ((inner_rows >> y & 1) != 0) on_edge &= ~inner_columns;
      for (; on_edge != 0; on_edge &= on_edge - 1) {
        add_images(grid, {corner.x + std::countr_zero(on_edge), corner.y + y}, images);
      }
    }
  }
  for (const Cell corner : outside_corners(grid)) {
    const Cell source = joined_cell(grid, corner).value_or(corner);
    const TileLine x(source.x);
    const TileLine y(source.y);
    const PlaneGrid::Tile* tile = tiles.find({x.tile, y.tile});
    if (tile != nullptr && (tile->alive[phase].row(y.within) >> x.within & 1) != 0) {
      images.push_back(corner);
    }
  }
  for (const Cell image : images) {
    const TileLine x(image.x);
    const TileLine y(image.y);
    add_to_row(tiles, phase, {x.tile, y.tile}, y.within, 1U << x.within);
  }
}

}  // namespace

void copy_across_joins(const Grid& grid, PlaneGrid& tiles, int phase) {
  if (grid.kind == Grid::Kind::plane || tiles.rim().empty()) return;
  if (has_straight_edges(grid)) return copy_across_torus(grid, tiles, phase);
  copy_cell_by_cell(grid, tiles, phase);
}

}  // namespace swarlife
