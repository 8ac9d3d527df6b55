// The edges of a bounded grid, for a TileGrid.

#include <bit>

#include "engine/quick/tile_grid.hpp"

namespace swarlife {

void TileGrid::copy_across_joins() {
  if (settings_.rule.grid().kind == Grid::Kind::plane) return;
  // NOLINTNEXTLINE(modernize-loop-convert): the rim grows as the copies make new tiles.
  for (std::size_t i = 0, count = tiles_.rim().size(); i < count; ++i) {
    const Tile& tile = *tiles_.rim()[i];
    const Square& square = tile.phases[phase()];
    const Cell corner = tile.corner(phase());
    const auto copy = [&](const CellBox& part, Cell shift) {
      const CellBox within = translated(part, -corner.x, -corner.y);
      const auto columns = static_cast<std::uint32_t>(low_bits(part.width));
      std::array<std::uint32_t, tile_side> rows;
      std::uint32_t used = 0;
      for (int y = 0; y < part.height; ++y) {
        used |= rows[y] = square.row(static_cast<int>(within.y) + y) >> within.x & columns;
      }
      if (used != 0) change_cells(translated(part, shift.x, shift.y), rows.data(), true);
    };
    const int first_own = first_own_line(phase());
    joins_[stride_ - 1].for_each_part(
        {corner.x + first_own, corner.y + first_own, tile_side, tile_side},
        [&](Cell cell) { return square.holds(cell.x - corner.x, cell.y - corner.y); }, copy);
  }
}

void TileGrid::erase_outside() {
  const Grid& grid = settings_.rule.grid();
  // The copies lie a stride out, and what they give birth to twice as far.
  const std::int64_t reach = std::int64_t{2} * stride_;
  for (Tile* tile : tiles_.rim()) {
    Square& square = tile->phases[phase()];
    const Cell corner = tile->corner(phase());
    const std::uint32_t columns = lines_inside(corner.x, grid.width);
    const std::uint32_t rows = lines_inside(corner.y, grid.height);
    std::uint32_t left =
        rows == ~0U ? 0 : lines_inside(corner.y + reach, grid.height + 2 * reach) & ~rows;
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
