#pragma once

#include <array>
#include <vector>

#include "pattern/tree.hpp"

namespace swarlife {

/// Works out a value for a square of a tree from those of its quarters, and for a shared node only
/// once. An empty square has Value{}. One of the level `floor` or below has `of_bottom(id, level)`,
/// and any other `of_quarters(values, level)`.
template <class Value, class OfBottom, class OfQuarters>
class Fold {
 public:
  Fold(const std::vector<Quad>& nodes, int floor, OfBottom of_bottom, OfQuarters of_quarters)
      : nodes_(nodes),
        floor_(floor),
        of_bottom_(of_bottom),
        of_quarters_(of_quarters),
        values_(nodes.size()),
        is_known_(nodes.size()) {}

  Value operator()(NodeId id, int level) {
    if (id == 0) return {};
    if (level <= floor_) return of_bottom_(id, level);
    if (is_known_[id]) return values_[id];
    std::array<Value, 4> quarters{};
    for (std::size_t i = 0; i < 4; ++i) quarters[i] = (*this)(nodes_[id][i], level - 1);
    is_known_[id] = true;
    return values_[id] = of_quarters_(quarters, level);
  }

 private:
  const std::vector<Quad>& nodes_;
  int floor_;
  OfBottom of_bottom_;
  OfQuarters of_quarters_;
  std::vector<Value> values_;
  std::vector<bool> is_known_;
};

/// The value of the whole tree.
template <class Value, class Leaf, class OfBottom, class OfQuarters>
Value folded(const Quadtree<Leaf>& tree, OfBottom of_bottom, OfQuarters of_quarters,
             int floor = block_level) {
  return Fold<Value, OfBottom, OfQuarters>(tree.nodes, floor, of_bottom, of_quarters)(tree.root,
                                                                                      tree.level);
}

/// Gives `copy` the same nodes above `floor`, over the squares that `of_bottom` names.
template <class From, class To>
void copy_nodes(const Quadtree<From>& tree, Quadtree<To>& copy, auto of_bottom,
                int floor = block_level) {
  const auto join = [&](const Quad& quarters, int /*level*/) { return copy.add_node(quarters); };
  copy.root = folded<NodeId>(tree, of_bottom, join, floor);
}

}  // namespace swarlife
