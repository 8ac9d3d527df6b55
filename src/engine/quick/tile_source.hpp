#pragma once

#include <vector>

#include "engine/quick/tile_pattern.hpp"

namespace swarlife {

/// As pattern_of_tiles(), but the cells stay in the tiles, so it is valid only until they change.
/// It needs none of the grid's lists, and leaves out the cells beyond the edges of `grid`.
Pattern view_of_tiles(const TileGrid& tiles, bool one_further, const Grid& grid, const BigInt& x,
                      const BigInt& y, std::vector<Speck> specks);

}  // namespace swarlife
