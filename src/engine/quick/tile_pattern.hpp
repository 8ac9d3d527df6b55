#pragma once

#include "engine/quick/tile_grid.hpp"

namespace swarlife {

/// The cells of the tiles, or those one generation further, with their cell (0, 0) at (x, y).
Pattern pattern_of_tiles(const TileGrid& tiles, bool one_further, const BigInt& x, const BigInt& y);

}  // namespace swarlife
