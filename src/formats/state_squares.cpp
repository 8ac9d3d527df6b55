#include "formats/state_squares.hpp"

#include <tsl/robin_map.h>

#include <algorithm>

#include "pattern/reshape.hpp"

namespace swarlife {
namespace {

/// Squares are known by their line's number.
class StateSquareWriter {
 public:
  StateSquareWriter(TextBuffer& out, const StateTree& tree)
      : out_(out), tree_(tree), leaf_lines_(tree.leaves.size()), node_lines_(tree.nodes.size()) {}

  NodeId write(NodeId id, int level) {
    NodeId& line = (level == block_level ? leaf_lines_ : node_lines_)[id];
    if (id == 0 || line != 0) return line;
    if (level == block_level) return line = write_part(tree_.leaves[id].data(), level);
    Quad children = tree_.nodes[id];
    for (NodeId& child : children) child = write(child, level - 1);
    return line = line_of(level, children);
  }

 private:
  /// A square within a block. At level 0 it is a state.
  NodeId write_part(const std::uint8_t* corner, int level) {
    if (level == 0) return *corner;
    Quad children{};
    for (int i = 0; i < 4; ++i) {
      children[i] = write_part(corner + ((i / 2 * block_side + i % 2) << (level - 1)), level - 1);
    }
    return line_of(level, children);
  }

  NodeId line_of(int level, const Quad& children) {
    if (children == Quad{}) return 0;
    const auto [entry, is_new] =
        (level == 1 ? of_states_ : of_lines_).try_emplace(children, count_ + 1);
    if (!is_new) return entry->second;
    out_.put_number(level);
    for (const NodeId child : children) {
      out_.put(' ');
      out_.put_number(child);
    }
    out_.put('\n');
    return ++count_;
  }

  TextBuffer& out_;
  const StateTree& tree_;
  std::vector<NodeId> leaf_lines_;
  std::vector<NodeId> node_lines_;
  tsl::robin_map<Quad, NodeId, QuadHash> of_states_;
  tsl::robin_map<Quad, NodeId, QuadHash> of_lines_;
  NodeId count_ = 0;
};

}  // namespace

void put_state_squares(TextBuffer& out, const StateTree& tree) {
  StateSquareWriter(out, tree).write(tree.root, tree.level);
}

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
