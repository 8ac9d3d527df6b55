#include "formats/state_squares.hpp"

#include <algorithm>

namespace swarlife {
namespace {

template <class Square>
Square drawn_quarters(const std::array<SmallStates, 4>& quarters, int half, int pitch) {
  Square square{};
  for (std::ptrdiff_t i = 0; i < 4; ++i) {
    for (std::ptrdiff_t y = 0; y < half; ++y) {
      std::copy_n(&quarters[i][y * leaf_side], half,
                  &square[(i / 2 * half + y) * pitch + i % 2 * half]);
    }
  }
  return square;
}

}  // namespace

SmallStates small_states_of(SmallSquare cells) {
  SmallStates states{};
  for (std::size_t i = 0; i < states.size(); ++i) states[i] = cells >> i & 1;
  return states;
}

SmallStates small_states_of(const Quad& states) {
  SmallStates cells{};
  for (int i = 0; i < 4; ++i)
    cells[i / 2 * leaf_side + i % 2] = static_cast<std::uint8_t>(states[i]);
  return cells;
}

SmallStates joined_states(int level, const std::array<SmallStates, 4>& quarters) {
  return drawn_quarters<SmallStates>(quarters, 1 << (level - 1), leaf_side);
}

StateBlock state_block_of(const std::array<SmallStates, 4>& quarters) {
  return drawn_quarters<StateBlock>(quarters, leaf_side, block_side);
}

NodeId StateSquares::add(const SmallStates& cells) {
  small_.push_back(cells);
  return static_cast<NodeId>(small_.size() - 1);
}

NodeId StateSquares::add(int level, const Quad& children) {
  if (level > block_level) return tree_.add_node(children);
  if (level == 1) return add(small_states_of(children));
  const std::array quarters{small_[children[0]], small_[children[1]], small_[children[2]],
                            small_[children[3]]};
  if (level == block_level) return tree_.add_leaf(state_block_of(quarters));
  return add(joined_states(level, quarters));
}

Pattern StateSquares::finish(NodeId root, int level, const BigInt& x, const BigInt& y) && {
  tree_.root = level < block_level ? add(block_level, {root, 0, 0, 0}) : root;
  tree_.level = std::max(level, block_level);
  tree_.x = x;
  tree_.y = y;
  small_ = {};
  return pattern_of(tree_);
}

}  // namespace swarlife
