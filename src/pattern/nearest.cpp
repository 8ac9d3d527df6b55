#include "swarlife/nearest.hpp"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "pattern/access.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// A square with live cells. Its corner counts from the point that is asked about.
struct NearSquare {
  NodeId id;
  BigInt x;
  BigInt y;
  BigInt squared_distance;
};

BigInt gap_to_square(const BigInt& first, const BigInt& side) {
  if (first > 0) return first;
  return std::max<BigInt>(1 - first - side, 0);
}

NearSquare near_square_at(NodeId id, const BigInt& x, const BigInt& y, const BigInt& side) {
  const BigInt across = gap_to_square(x, side);
  const BigInt down = gap_to_square(y, side);
  return {id, x, y, across * across + down * down};
}

/// Drops those that lie farther off than all of the nearest square, which holds a cell.
void keep_contenders(std::vector<NearSquare>& candidates, const BigInt& side) {
  constexpr std::size_t most_contenders = 256;
  std::ranges::sort(candidates, {}, &NearSquare::squared_distance);
  const BigInt reach = sqrt(candidates.front().squared_distance) + 1 + 3 * side / 2;
  const auto beyond = std::ranges::upper_bound(candidates, BigInt(reach * reach), {},
                                               &NearSquare::squared_distance);
  candidates.resize(std::min<std::size_t>(beyond - candidates.begin(), most_contenders));
}

NearSquare nearest_in_leaves(const Tree& tree, const std::vector<NearSquare>& leaves) {
  const BigInt one = 1;
  std::optional<NearSquare> best;
  for (const NearSquare& leaf : leaves) {
    if (best && leaf.squared_distance >= best->squared_distance) break;
    for (int row = 0; row < block_side; ++row) {
      for (unsigned bits = tree.leaves[leaf.id][row]; bits != 0; bits &= bits - 1) {
        NearSquare cell = near_square_at(0, leaf.x + std::countr_zero(bits), leaf.y + row, one);
        if (!best || cell.squared_distance < best->squared_distance) best = std::move(cell);
      }
    }
  }
  return best.value_or(NearSquare{});
}

}  // namespace

std::optional<Box> nearest_cell(const Pattern& pattern, const BigInt& x, const BigInt& y) {
  const PlacedTree placed = PatternAccess::tree(pattern);
  const Tree& tree = *placed.tree;
  if (tree.root == 0) return std::nullopt;
  std::vector<NearSquare> candidates{{tree.root, placed.x - x, placed.y - y, 0}};
  for (int level = tree.level - 1; level >= block_level; --level) {
    const BigInt side = power_of_two(level);
    std::vector<NearSquare> children;
    for (const NearSquare& parent : candidates) {
      for (int i = 0; i < 4; ++i) {
        if (const NodeId child = tree.nodes[parent.id][i]; child != 0) {
          children.push_back(
              near_square_at(child, parent.x + i % 2 * side, parent.y + i / 2 * side, side));
        }
      }
    }
    keep_contenders(children, side);
    candidates = std::move(children);
  }
  const NearSquare cell = nearest_in_leaves(tree, candidates);
  return Box{x + cell.x, y + cell.y, 1, 1};
}

}  // namespace swarlife
