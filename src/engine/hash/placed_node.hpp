#pragma once

#include "engine/hash/store.hpp"
#include "swarlife/bigint.hpp"

namespace swarlife {

/// A node whose top-left point is (x, y).
struct PlacedNode {
  NodeId id = 0;
  int level = block_level + 1;
  BigInt x{};
  BigInt y{};
};

/// Results serve a later step only if its squares lie on the same grids, however the cells have
/// moved. Those grids go through this point.
struct Anchor {
  BigInt x;
  BigInt y;
};

/// The same cells in a larger square. Each new level is put on its grid, but for the last two,
/// which have to centre the cells. Throws MemoryError.
PlacedNode padded(Store& store, PlacedNode node, int level, const Anchor& anchor);

constexpr std::size_t nodes_to_pad(int level) { return std::size_t{5} * level; }

/// Shrinks a node to a square of its grandchildren that holds all cells, while there is one and the
/// store has room.
void trim(Store& store, PlacedNode& node);

}  // namespace swarlife
