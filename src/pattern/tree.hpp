#pragma once

// The quadtree behind Pattern. Subtrees may be shared, which is how a 2^1000-wide macrocell fits,
// but need not be, so a soup needs no table of them. A leaf is 32 bytes and a node 16: dense
// cells cost 1/6 more than a plain bitmap.

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "support/stop.hpp"
#include "swarlife/storage.hpp"

namespace swarlife {

constexpr int block_level = 4;
constexpr int block_side = 1 << block_level;

/// 16x16 cells. Bit x of row y is the cell (x, y).
using Block = std::array<std::uint16_t, block_side>;

/// At block_level an index into Tree::leaves, above it into Tree::nodes. 0, and only 0, is empty.
using NodeId = std::uint32_t;

/// The children of a node: NW, NE, SW, SE.
using Quad = std::array<NodeId, 4>;

/// Comparing with an empty array would be a call to memcmp.
template <class Item, std::size_t Count>
bool is_all_zero(const std::array<Item, Count>& items) {
  std::uint64_t any = 0;
  for (const auto word : std::bit_cast<std::array<std::uint64_t, sizeof items / 8>>(items))
    any |= word;
  return any == 0;
}

/// Four nodes side by side have 4x4 children, of which `child(node, index)` gives one. These are
/// the 2x2 that start in a given column and row.
Quad subgroup(const Quad& group, int column, int row, const auto& child) {
  const auto at = [&](int x, int y) { return child(group[x / 2 + y / 2 * 2], x % 2 + y % 2 * 2); };
  return {at(column, row), at(column + 1, row), at(column, row + 1), at(column + 1, row + 1)};
}

/// A square of side 2^level. Each node is used at one level only. Walks recurse once a level, so
/// whoever builds a tree keeps it within max_tree_level.
template <class Leaf>
struct Quadtree {
  std::vector<Leaf> leaves{Leaf{}};
  std::vector<Quad> nodes{Quad{}};
  NodeId root = 0;
  int level = block_level;

  /// An empty square is not added, and gets 0.
  NodeId add_leaf(const Leaf& block) {
    if (is_all_zero(block)) return 0;
    leaves.push_back(block);
    return static_cast<NodeId>(leaves.size() - 1);
  }

  NodeId add_node(const Quad& children) {
    if (is_all_zero(children)) return 0;
    // This makes every operation that builds a tree stoppable.
    if (nodes.size() % 1024 == 0) stop_point();
    nodes.push_back(children);
    return static_cast<NodeId>(nodes.size() - 1);
  }

  [[nodiscard]] std::uint64_t bytes() const {
    return leaves.size() * sizeof(Leaf) + nodes.size() * sizeof(Quad);
  }
};

using Tree = Quadtree<Block>;

/// Reading a tree row by row takes next to no memory. But it counts in 64 bits, and it visits a
/// shared subtree each time that it occurs.
constexpr int widest_level_by_rows = 58;
constexpr bool shares_little(double expanded_blocks, double stored_bytes) {
  return expanded_blocks * sizeof(Block) <= 16 * stored_bytes;
}

}  // namespace swarlife
