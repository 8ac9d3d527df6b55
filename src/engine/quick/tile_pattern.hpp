#pragma once

#include <vector>

#include "engine/quick/tile_grid.hpp"

namespace swarlife {

/// Some of the cells of a block. The position counts blocks.
struct BlockPiece {
  Cell position;
  Block cells;
};

/// The cells of the tiles, or those one generation further, with their cell (0, 0) at (x, y).
/// `pieces` are further cells.
Pattern pattern_of_tiles(const TileGrid& tiles, bool one_further, const BigInt& x, const BigInt& y,
                         std::vector<BlockPiece> pieces = {});

}  // namespace swarlife
