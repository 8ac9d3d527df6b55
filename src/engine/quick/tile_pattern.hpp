#pragma once

#include <span>

#include "engine/quick/tile_grid.hpp"

namespace swarlife {

/// Up to 8x8 cells outside the tiles. Bit 8y + x is the cell (x, y) from the corner.
struct Speck {
  Cell corner;
  std::uint64_t cells;

  [[nodiscard]] Block block() const {
    Block block{};
    for (int y = 0; y < 8; ++y) block[y] = cells >> (8 * y) & 0xff;
    return block;
  }
};

/// The cells of the tiles, or those one generation further, with their cell (0, 0) at (x, y).
Pattern pattern_of_tiles(const TileGrid& tiles, bool one_further, const BigInt& x, const BigInt& y,
                         std::span<const Speck> specks);

}  // namespace swarlife
