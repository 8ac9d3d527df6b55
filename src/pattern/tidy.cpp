#include "pattern/tidy.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "pattern/access.hpp"
#include "pattern/fold.hpp"
#include "pattern/measure.hpp"
#include "pattern/reshape.hpp"
#include "support/flat_map.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// Halves the side if 2x2 of the root's 4x4 grandchildren hold all the cells.
bool shrink(Tree& tree, BigInt& x, BigInt& y) {
  if (tree.level < block_level + 2) return false;
  const auto inner = inner_square(tree.nodes[tree.root], [&](NodeId id) { return tree.nodes[id]; });
  if (!inner) return false;
  tree.root = tree.add_node(inner->children);
  --tree.level;
  x += power_of_two(tree.level - 1) * inner->column;
  y += power_of_two(tree.level - 1) * inner->row;
  return true;
}

/// The nodes that the root can reach.
Tree live_copy(const Tree& tree, bool merges_equal) {
  Tree copy{.level = tree.level};
  FlatMap<Block, NodeId> equal_leaves;
  std::vector<FlatMap<Quad, NodeId>> equal_nodes(merges_equal ? tree.level + 1 : 0);
  const auto copy_leaf = [&](NodeId leaf) {
    if (!merges_equal) return copy.add_leaf(tree.leaves[leaf]);
    NodeId& id = equal_leaves[tree.leaves[leaf]];
    return id != 0 ? id : id = copy.add_leaf(tree.leaves[leaf]);
  };
  const auto copy_node = [&](const Quad& children, int level) {
    if (!merges_equal) return copy.add_node(children);
    NodeId& id = equal_nodes[level][children];
    return id != 0 ? id : id = copy.add_node(children);
  };
  copy.root = folded<NodeId>(tree, Remember::nodes_and_leaves, copy_leaf, copy_node);
  return copy;
}

/// Twins of shared subtrees would multiply from one edit to the next. But a tiny tree has little to
/// gain, and a large one that shares nothing is a soup, where hashing would find nothing.
bool is_worth_merging(const Tree& tree) {
  constexpr std::size_t tiny = 16;
  constexpr std::size_t large = 1 << 14;
  const std::size_t leaves = tree.leaves.size();
  if (leaves > tiny && leaves < large) return true;
  return expanded_blocks_of(tree) > 2 * static_cast<double>(leaves);
}

}  // namespace

Pattern tidy_pattern(Tree tree, BigInt x, BigInt y) {
  if (tree.root == 0) return {};
  while (shrink(tree, x, y)) {
  }
  return PatternAccess::make(live_copy(tree, is_worth_merging(tree)), x, y);
}

}  // namespace swarlife
