#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/tiles/tile_store.hpp"
#include "pattern/state_source.hpp"
#include "support/moves.hpp"
#include "support/numbers.hpp"

namespace swarlife {

/// The states in tiles that come row by row, until they change. Their `size` is in whole blocks,
/// and their cell (0, 0) is at (x, y). `read(tile, part, visit)` visits the blocks that meet a part
/// of one row of the tile's blocks, from left to right. It may leave out empty ones.
template <class Tile, class Read>
PlacedStates states_of_tiles(std::vector<const Tile*> tiles, Cell size, const BigInt& x,
                             const BigInt& y, Read read) {
  const auto box_of = [size](const Tile* tile) {
    return CellBox{tile->position.x * size.x, tile->position.y * size.y, size.x, size.y};
  };
  CellBox all;
  for (const Tile* tile : tiles) all = hull(all, box_of(tile));
  auto read_blocks = [=, tiles = std::move(tiles)](const CellBox& window, const StateVisit& visit) {
    const CellBox wanted = translated(window, all.x, all.y);
    const auto pass_on = [&](Cell corner, const StateBlock& block) {
      if (!is_all_zero(block)) visit(corner - top_left(all), block);
    };
    const auto read_row = [&](const auto& row) {
      const CellBox first = box_of(row[0]);
      for (std::int64_t top = std::max(first.y, wanted.y & -block_side);
           top < std::min(end_y(first), end_y(wanted)); top += block_side) {
        for (const Tile* tile : row) {
          const CellBox part =
              intersection(box_of(tile), {wanted.x, top, wanted.width, block_side});
          if (!is_empty(part)) read(*tile, part, pass_on);
        }
      }
    };
    for_each_row_of_tiles(tiles, floor_div(wanted.y, size.y), floor_div(end_y(wanted) - 1, size.y),
                          read_row);
  };
  return states_read_by(translated(to_box(all), x, y), std::move(read_blocks));
}

}  // namespace swarlife
