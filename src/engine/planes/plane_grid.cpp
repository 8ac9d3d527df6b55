#include "engine/planes/plane_grid.hpp"

#include <algorithm>
#include <bit>
#include <memory>

#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// Three at least, so that the last cell to decay is seen to be free in both phases.
constexpr int spell_length = 4;

constexpr int last_line = square_side - 1;

Cell position_in(int place, Cell centre) {
  return {centre.x + place % 3 - 1, centre.y + place / 3 - 1};
}

/// The cells of a tile, counted from the grid's corner.
CellBox cells_at(Cell position) {
  return {position.x * square_side - PlaneGrid::inset, position.y * square_side - PlaneGrid::inset,
          square_side, square_side};
}

}  // namespace

PlaneGrid::PlaneGrid(const Grid& grid, int planes, std::uint64_t budget)
    : grid_(grid), planes_(planes), joins_(grid, 1), tiles_(budget, planes * sizeof(Square)) {}

PlaneGrid::Tile& PlaneGrid::make(Cell position) {
  const CellBox cells = cells_at(position);
  const std::uint32_t columns = lines_inside(cells.x, grid_.width);
  const std::uint32_t rows = lines_inside(cells.y, grid_.height);
  const auto [mask, is_new] = masks_.try_emplace({columns, rows});
  for (int y = 0; y < square_side && is_new; ++y) {
    mask->second.row(y) = (rows >> y & 1) != 0 ? columns : 0;
  }
  Tile& tile = tiles_.create(position, joins_.touch(cells));
  tile.on_grid = &mask->second;
  tile.planes = reinterpret_cast<Square*>(&tile + 1);
  std::uninitialized_value_construct_n(tile.planes, planes_);
  for (int place = 0; place < tile_places; ++place) {
    Tile* neighbour = tiles_.find(position_in(place, position));
    tile.around[place] = neighbour != nullptr ? neighbour : &nowhere_;
    tile.around[place]->around[tile_places - 1 - place] = &tile;
  }
  return tile;
}

inline void PlaneGrid::wake(Tile& tile, unsigned member) {
  // Writing what is there already would take the cache line from the tile's own thread.
  if (member != Awake::alone && tile.is_disturbed.load(std::memory_order_relaxed)) return;
  awake_.wake(tile, member);
  tile.is_disturbed.store(true, std::memory_order_relaxed);
}

PlaneGrid::Tile& PlaneGrid::wake(Cell position) {
  Tile* found = tiles_.find(position);
  Tile& tile = found != nullptr ? *found : make(position);
  wake(tile);
  return tile;
}

bool PlaneGrid::tell(Tile& tile, Places places, unsigned member) {
  for (unsigned left = places & ~tile.told; left != 0; left &= left - 1) {
    const int place = std::countr_zero(left);
    if (tile.around[place] != &nowhere_) {
      wake(static_cast<Tile&>(*tile.around[place]), member);
    } else if (const Cell position = position_in(place, tile.position);
               overlap(cells_at(position), grown(joins_.bounds(), 1))) {
      if (member != Awake::alone) return false;
      wake(make(position));
    }
  }
  tile.told |= places;
  return true;
}

void PlaneGrid::spread_disturbance() {
  awake_.spread([&](Tile& tile, unsigned member) { return disturb(tile, tile.disturbed, member); });
  if (spell_age_ >= spell_length) end_spell();
}

void PlaneGrid::end_spell() {
  const auto was_disturbed = [](Tile& tile, unsigned /*member*/) {
    const bool stays = tile.is_disturbed.load(std::memory_order_relaxed);
    tile.is_disturbed.store(false, std::memory_order_relaxed);
    tile.told = 0;
    return stays;
  };
  spell_age_ = 0;
  awake_.sift(was_disturbed, [&](Tile& tile) { release_if_empty(tile); });
}

void PlaneGrid::release_if_empty(Tile& tile) {
  const auto is_empty = [](const Square& square) { return square.empty(); };
  if (!std::all_of(tile.alive.begin(), tile.alive.end(), is_empty) ||
      !std::all_of(tile.planes, tile.planes + planes_, is_empty)) {
    return;
  }
  for (int place = 0; place < tile_places; ++place) {
    tile.around[place]->around[tile_places - 1 - place] = &nowhere_;
  }
  tiles_.release(tile);
}

// A part is a cell, or a line that keeps its place along the edge. So it lands in one tile.
void PlaneGrid::copy_cells(const Tile& tile, int phase, const CellBox& part, Cell shift) {
  const Cell from{(part.x + inset) & last_line, (part.y + inset) & last_line};
  const Cell image{part.x + shift.x + inset, part.y + shift.y + inset};
  const Cell to{image.x & last_line, image.y & last_line};
  const auto columns = static_cast<std::uint32_t>(low_bits(part.width));
  const auto moved = [=](std::uint32_t row) { return (row >> from.x & columns) << to.x; };
  const Square& source = tile.alive[phase];
  const bool is_column = part.height > 1;
  const std::uint32_t used =
      moved(is_column ? source.used_columns() : source.row(static_cast<int>(from.y)));
  if (used == 0) return;
  Tile& target = wake({floor_div(image.x, square_side), floor_div(image.y, square_side)});
  Square& square = target.alive[phase];
  if (is_column) {
    const Square copy = source;  // The tile may be its own target.
    for (int i = 0; i < square_side; ++i) square.words[i] |= moved(copy.words[i]);
  } else {
    square.row(static_cast<int>(to.y)) |= used;
  }
  const bool north = is_column ? moved(source.row(0)) != 0 : to.y == 0;
  const bool south = is_column ? moved(source.row(last_line)) != 0 : to.y == last_line;
  disturb(target, places_reading(north, south, (used & 1) != 0, used >> last_line != 0));
}

void PlaneGrid::copy_across_joins(int phase) {
  if (grid_.kind == Grid::Kind::plane) return;
  // NOLINTNEXTLINE(modernize-loop-convert): the rim grows as the copies make new tiles.
  for (std::size_t i = 0, count = tiles_.rim().size(); i < count; ++i) {
    const Tile& tile = *tiles_.rim()[i];
    const CellBox cells = cells_at(tile.position);
    joins_.for_each_part(
        cells,
        [&](Cell cell) { return tile.alive[phase].holds(cell.x - cells.x, cell.y - cells.y); },
        [&](const CellBox& part, Cell shift) { copy_cells(tile, phase, part, shift); });
  }
}

}  // namespace swarlife
