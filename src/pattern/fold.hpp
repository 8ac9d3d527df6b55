#pragma once

#include <array>
#include <vector>

#include "pattern/tree.hpp"

namespace swarlife {

/// What a Fold remembers. A leaf that is cheap to work out again is not worth the memory.
enum class Remember { nodes, nodes_and_leaves };

/// Works out a value for a square of a tree from those of its quarters, and for a shared one only
/// once. An empty square has Value{}. One of the level `floor` or below has `of_bottom(id)`, and
/// any other `of_quarters(values, level)`.
template <class Value>
class Fold {
 public:
  template <class Leaf>
  Fold(const Quadtree<Leaf>& tree, Remember remember, int floor = block_level)
      : nodes_(tree.nodes),
        floor_(floor),
        values_(nodes_.size() + (remember == Remember::nodes ? 0 : tree.leaves.size())),
        is_known_(values_.size()) {}

  Value operator()(NodeId id, int level, const auto& of_bottom, const auto& of_quarters) {
    if (id == 0) return {};
    const std::size_t index = index_of(id, level);
    if (index >= values_.size()) return of_bottom(id);
    if (is_known_[index]) return values_[index];
    is_known_[index] = true;
    if (level <= floor_) return values_[index] = of_bottom(id);
    std::array<Value, 4> quarters{};
    for (std::size_t i = 0; i < 4; ++i) {
      quarters[i] = (*this)(nodes_[id][i], level - 1, of_bottom, of_quarters);
    }
    return values_[index] = of_quarters(quarters, level);
  }

  /// Of a square that has been worked out and is remembered.
  [[nodiscard]] Value at(NodeId id, int level) const { return values_[index_of(id, level)]; }

 private:
  [[nodiscard]] std::size_t index_of(NodeId id, int level) const {
    return level == block_level ? nodes_.size() + id : id;
  }

  const std::vector<Quad>& nodes_;
  int floor_;
  std::vector<Value> values_;
  std::vector<bool> is_known_;
};

/// The value of the whole tree.
template <class Value, class Leaf>
Value folded(const Quadtree<Leaf>& tree, Remember remember, const auto& of_leaf,
             const auto& of_quarters) {
  return Fold<Value>(tree, remember)(tree.root, tree.level, of_leaf, of_quarters);
}

/// Gives `copy` the same nodes above `floor`, over the squares that `of_bottom` makes.
template <class From, class To>
void copy_nodes(const Quadtree<From>& tree, Quadtree<To>& copy, const auto& of_bottom,
                int floor = block_level) {
  const auto join = [&](const Quad& quarters, int /*level*/) { return copy.add_node(quarters); };
  Fold<NodeId> copies(tree, floor == block_level ? Remember::nodes_and_leaves : Remember::nodes,
                      floor);
  copy.root = copies(tree.root, tree.level, of_bottom, join);
}

}  // namespace swarlife
