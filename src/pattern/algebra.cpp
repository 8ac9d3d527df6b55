// Union, intersection, difference and xor. The smaller tree is cut again on the grid of the larger,
// and then the two are walked together, each pair of subtrees once.

#include <cstdint>
#include <utility>

#include "pattern/access.hpp"
#include "pattern/layers.hpp"
#include "pattern/reshape.hpp"
#include "pattern/tidy.hpp"
#include "support/flat_map.hpp"
#include "swarlife/pattern.hpp"

namespace swarlife {
namespace {

/// Which cells a combination keeps.
struct Keep {
  bool only_first;
  bool only_second;
  bool both;
};

/// Adds the result's nodes to the first tree, so that what the second does not touch is not
/// visited.
class Combiner {
 public:
  Combiner(Tree& first, const Tree& second, Keep keep)
      : first_(first), second_(second), keep_(keep), pairs_may_repeat_(shares_nodes(second)) {}

  NodeId combine(NodeId a, NodeId b, int level) {
    if (b == 0) return keep_.only_first ? a : 0;
    if (a == 0 && !keep_.only_second) return 0;
    if (level == block_level) return combine_leaves(first_.leaves[a], second_.leaves[b]);
    const std::uint64_t pair = std::uint64_t{a} << 32 | b;
    if (const auto found = known_.find(pair); found != known_.end()) return found->second;
    Quad children = first_.nodes[a];
    for (int i = 0; i < 4; ++i) children[i] = combine(children[i], second_.nodes[b][i], level - 1);
    const NodeId id = first_.add_node(children);
    return pairs_may_repeat_ ? known_[pair] = id : id;
  }

 private:
  NodeId combine_leaves(Block a, const Block& b) {
    for (int y = 0; y < block_side; ++y) {
      a[y] = static_cast<std::uint16_t>((keep_.only_first ? a[y] & ~b[y] : 0) |
                                        (keep_.only_second ? b[y] & ~a[y] : 0) |
                                        (keep_.both ? a[y] & b[y] : 0));
    }
    return first_.add_leaf(a);
  }

  Tree& first_;
  const Tree& second_;
  Keep keep_;
  bool pairs_may_repeat_;
  FlatMap<std::uint64_t, NodeId> known_;
};

Pattern combined(const Pattern& first, const Pattern& second, Keep keep) {
  PlacedTree large = PatternAccess::tree(first);
  PlacedTree small = PatternAccess::tree(second);
  if (small.tree->root == 0) return keep.only_first ? first : Pattern();
  if (large.tree->root == 0) return keep.only_second ? second.live() : Pattern();
  if (large.tree->bytes() < small.tree->bytes()) {
    std::swap(large, small);
    std::swap(keep.only_first, keep.only_second);
  }
  Tree tree = *large.tree;
  Box frame = large.frame();
  const Box wanted = keep.only_second ? small.frame() : Box{};
  while (!contains(frame, wanted)) grow_tree(tree, double_towards(frame, wanted));
  const Tree aligned = square_of(*small.tree, frame.x - small.x, frame.y - small.y, tree.level);
  tree.root = Combiner(tree, aligned, keep).combine(tree.root, aligned.root, tree.level);
  return tidy_pattern(std::move(tree), frame.x, frame.y);
}

}  // namespace

Pattern Pattern::operator|(const Pattern& other) const {
  if (layers_ || other.layers_) return overlaid(*this, other);
  return combined(*this, other, {.only_first = true, .only_second = true, .both = true});
}

Pattern Pattern::operator&(const Pattern& other) const {
  if (layers_) return for_each_layer(*this, [&](const Pattern& layer) { return layer & other; });
  return combined(*this, other, {.only_first = false, .only_second = false, .both = true});
}

Pattern Pattern::operator-(const Pattern& other) const {
  if (layers_) return for_each_layer(*this, [&](const Pattern& layer) { return layer - other; });
  return combined(*this, other, {.only_first = true, .only_second = false, .both = false});
}

Pattern Pattern::operator^(const Pattern& other) const {
  if (layers_ || other.layers_) return (*this - other) | (other - *this);
  return combined(*this, other, {.only_first = true, .only_second = true, .both = false});
}

}  // namespace swarlife
