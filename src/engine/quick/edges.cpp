// The edges of a bounded grid, for a TileGrid.

#include <bit>

#include "engine/quick/tile_grid.hpp"

namespace swarlife {

void TileGrid::copy_cells(const Square& square, const CellBox& part, Cell to) {
  for (std::int64_t x = 0; x < part.width; x += block_side) {
    const std::uint64_t columns = low_bits(part.width - x);
    std::array<std::uint16_t, square_side> rows;
    for (int y = 0; y < part.height; ++y) {
      rows[y] = square.row(static_cast<int>(part.y) + y) >> (part.x + x) & columns;
    }
    change_cells({to.x + x, to.y}, std::span(rows).first(part.height), true);
  }
}

void TileGrid::copy_across_joins() {
  if (settings_.rule.grid().kind == Grid::Kind::plane) return;
  // NOLINTNEXTLINE(modernize-loop-convert): the rim grows as the copies make new tiles.
  for (std::size_t i = 0, count = tiles_.rim().size(); i < count; ++i) {
    const Tile& tile = *tiles_.rim()[i];
    const Square& square = tile.phases[phase()];
    const Cell corner = tile.corner(phase());
    const auto copy = [&](const CellBox& part, Cell shift) {
      const CellBox within = translated(part, -corner.x, -corner.y);
      const std::uint32_t used =
          part.height == 1 ? square.row(static_cast<int>(within.y)) : square.used_columns();
      if ((used >> within.x & low_bits(part.width)) == 0) return;
      copy_cells(square, within, {part.x + shift.x, part.y + shift.y});
    };
    joins_.for_each_part(
        {corner.x, corner.y, square_side, square_side},
        [&](Cell cell) { return square.holds(cell.x - corner.x, cell.y - corner.y); }, copy);
  }
}

void TileGrid::erase_outside() {
  const Grid& grid = settings_.rule.grid();
  for (Tile* tile : tiles_.rim()) {
    Square& square = tile->phases[phase()];
    const Cell corner = tile->corner(phase());
    const std::uint32_t columns = lines_inside(corner.x, grid.width);
    const std::uint32_t rows = lines_inside(corner.y, grid.height);
    // The copies lie one line out, and what they give birth to two.
    std::uint32_t left = rows == ~0U ? 0 : lines_inside(corner.y + 2, grid.height + 4) & ~rows;
    if (columns != ~0U && (square.used_columns() & ~columns) != 0) left = ~0U;
    Changes changes;
    for (; left != 0; left &= left - 1) {
      const int y = std::countr_zero(left);
      std::uint32_t& row = square.row(y);
      const std::uint32_t erased = (rows >> y & 1) != 0 ? row & ~columns : row;
      if (erased == 0) continue;
      row ^= erased;
      changes |= Changes::in_row(y, erased, phase());
    }
    note_edit(*tile, changes);
  }
}

}  // namespace swarlife
