#include "pattern/tidy.hpp"

#include <tsl/robin_map.h>

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "pattern/access.hpp"
#include "pattern/measure.hpp"
#include "pattern/reshape.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// The first of two neighbouring lines, out of four, that cover the bits of `used`.
std::optional<int> pair_covering(unsigned used) {
  for (const int first : {0, 2, 1}) {
    if ((used & ~(3U << first)) == 0) return first;
  }
  return std::nullopt;
}

/// Halves the side if 2x2 of the root's 4x4 grandchildren hold all the cells.
bool shrink(Tree& tree, BigInt& x, BigInt& y) {
  if (tree.level < block_level + 2) return false;
  const Quad& root = tree.nodes[tree.root];
  unsigned columns = 0;
  unsigned rows = 0;
  for (int i = 0; i < 16; ++i) {
    if (tree.grandchild(root, i % 4, i / 4) == 0) continue;
    columns |= 1U << i % 4;
    rows |= 1U << i / 4;
  }
  const std::optional<int> left = pair_covering(columns);
  const std::optional<int> top = pair_covering(rows);
  if (!left || !top) return false;
  tree.root = tree.add_node(tree.subgroup(root, *left, *top));
  --tree.level;
  const BigInt quarter = power_of_two(tree.level - 1);
  x += quarter * *left;
  y += quarter * *top;
  return true;
}

struct LeafHash {
  std::size_t operator()(const Block& block) const noexcept {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 4>>(block)) {
      hash = mix_bits(hash + word);
    }
    return hash;
  }
};

/// Copies the nodes that the root can reach.
class LiveCopier {
 public:
  LiveCopier(const Tree& source, bool merge_equal)
      : source_(source),
        merge_equal_(merge_equal),
        leaf_copies_(source.leaves.size()),
        node_copies_(source.nodes.size()),
        equal_nodes_(merge_equal ? source.level + 1 : 0) {}

  Tree copy() && {
    result_.level = source_.level;
    result_.root = copy_of(source_.root, source_.level);
    return std::move(result_);
  }

 private:
  NodeId copy_leaf(const Block& block) {
    if (!merge_equal_) return result_.add_leaf(block);
    NodeId& id = equal_leaves_[block];
    return id != 0 ? id : id = result_.add_leaf(block);
  }

  NodeId copy_node(Quad children, int level) {
    for (NodeId& child : children) child = copy_of(child, level - 1);
    if (!merge_equal_) return result_.add_node(children);
    NodeId& id = equal_nodes_[level][children];
    return id != 0 ? id : id = result_.add_node(children);
  }

  NodeId copy_of(NodeId id, int level) {
    if (id == 0) return 0;
    const bool is_leaf = level == block_level;
    NodeId& copy = (is_leaf ? leaf_copies_ : node_copies_)[id];
    if (copy != 0) return copy;
    return copy = is_leaf ? copy_leaf(source_.leaves[id]) : copy_node(source_.nodes[id], level);
  }

  const Tree& source_;
  bool merge_equal_;
  Tree result_;
  std::vector<NodeId> leaf_copies_;
  std::vector<NodeId> node_copies_;
  tsl::robin_map<Block, NodeId, LeafHash> equal_leaves_;
  std::vector<tsl::robin_map<Quad, NodeId, QuadHash>> equal_nodes_;  // By level.
};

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
  return PatternAccess::make(LiveCopier(tree, is_worth_merging(tree)).copy(), x, y);
}

}  // namespace swarlife
