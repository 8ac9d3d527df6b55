#pragma once

#include <vector>

#include "engine/quick/tile_grid.hpp"
#include "ships/known_ships.hpp"

namespace swarlife::inline flight {

/// Whether so few cells in so many 16x16 blocks may well be ships in flight, for the most part.
constexpr bool looks_like_ships(double population, double blocks) {
  return blocks >= 64 && population < 8 * blocks;
}

/// Whether ships are a fair part of what the tiles are busy with, by a sample. Needs phase 0.
bool are_many_ships(TileGrid& tiles, const KnownShips& known);

/// Splits a pattern into ships, at generation 0, and the rest, which goes into the tiles. No ship
/// costs a tile that way. Positions are from (x, y). What looks like a ship may touch other cells.
/// Throws MemoryError if the ships would not fit in `memory`.
std::vector<Ship> load_all_but_ships(const Pattern& pattern, const BigInt& x, const BigInt& y,
                                     const KnownShips& known, TileGrid& tiles,
                                     std::uint64_t memory);

}  // namespace swarlife::inline flight
