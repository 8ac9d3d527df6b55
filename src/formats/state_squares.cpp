#include "formats/state_squares.hpp"

#include <algorithm>

namespace swarlife {

NodeId StateSquares::add(const Small& cells) {
  small_.push_back(cells);
  return static_cast<NodeId>(small_.size() - 1);
}

NodeId StateSquares::add(SmallSquare cells) {
  Small states{};
  for (std::size_t i = 0; i < states.size(); ++i) states[i] = cells >> i & 1;
  return add(states);
}

void StateSquares::draw(const Quad& children, int half, std::uint8_t* rows, int pitch) const {
  for (std::ptrdiff_t i = 0; i < 4; ++i) {
    for (std::ptrdiff_t y = 0; y < half; ++y) {
      std::copy_n(&small_[children[i]][y * leaf_side], half,
                  rows + (i / 2 * half + y) * pitch + i % 2 * half);
    }
  }
}

NodeId StateSquares::add(int level, const Quad& children) {
  if (level > block_level) return tree_.add_node(children);
  if (level == block_level) {
    StateBlock block{};
    draw(children, leaf_side, block.data(), block_side);
    return tree_.add_leaf(block);
  }
  Small cells{};
  for (int i = 0; i < 4 && level == 1; ++i) {
    cells[i / 2 * leaf_side + i % 2] = static_cast<std::uint8_t>(children[i]);
  }
  if (level > 1) draw(children, 1 << (level - 1), cells.data(), leaf_side);
  return add(cells);
}

Pattern StateSquares::finish(NodeId root, int level, const BigInt& x, const BigInt& y) && {
  tree_.root = level < block_level ? add(block_level, {root, 0, 0, 0}) : root;
  tree_.level = std::max(level, block_level);
  tree_.x = x;
  tree_.y = y;
  return pattern_of(tree_);
}

}  // namespace swarlife
