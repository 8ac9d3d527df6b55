#pragma once

#include <cstdint>
#include <vector>

#include "pattern/tree.hpp"
#include "support/moves.hpp"
#include "swarlife/geometry.hpp"

namespace swarlife {

/// Calls visit(corner, id) for the non-empty blocks of any quadtree that meet `window`, in reading
/// order. The root lies `height` levels above them, and is at most 2^62 cells wide. The walk holds
/// one row of squares for each level.
template <class ChildrenOf, class Visit>
void walk_rows(NodeId root, int height, const CellBox& window, const ChildrenOf& children_of,
               const Visit& visit) {
  struct RowSquare {
    std::int64_t x;
    NodeId id;
  };
  std::vector<std::vector<RowSquare>> rows(height + 1);
  const auto add = [&](int above, Cell corner, NodeId id) {
    const std::int64_t side = std::int64_t{block_side} << above;
    if (id == 0 || !overlap(window, {corner.x, corner.y, side, side})) return;
    rows[above].push_back({corner.x, id});
  };
  StopCounter stops;
  const auto descend = [&](const auto& self, int above, std::int64_t top) -> void {
    if (above == 0) {
      for (const RowSquare& block : rows[0]) visit(Cell{block.x, top}, block.id);
      return;
    }
    const std::int64_t half = std::int64_t{block_side} << (above - 1);
    for (const int lower : {0, 1}) {
      rows[above - 1].clear();
      for (const RowSquare& square : rows[above]) {
        stops.tick();
        const Quad children = children_of(square.id);
        for (const int right : {0, 1}) {
          add(above - 1, {square.x + right * half, top + lower * half},
              children[2 * lower + right]);
        }
      }
      if (!rows[above - 1].empty()) self(self, above - 1, top + lower * half);
    }
  };
  add(height, {}, root);
  descend(descend, height, 0);
}

/// The same for a Tree whose top-left cell is `origin`. It calls visit(corner, block).
template <class Visit>
void walk_rows(const Tree& tree, Cell origin, const CellBox& window, const Visit& visit) {
  walk_rows(
      tree.root, tree.level - block_level, translated(window, -origin),
      [&](NodeId id) { return tree.nodes[id]; },
      [&](Cell corner, NodeId id) { visit(origin + corner, tree.leaves[id]); });
}

/// A window that holds any such root.
constexpr CellBox all_rows{0, 0, std::int64_t{1} << 62, std::int64_t{1} << 62};

}  // namespace swarlife
