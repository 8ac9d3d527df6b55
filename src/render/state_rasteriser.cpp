#include "render/state_rasteriser.hpp"

#include <algorithm>
#include <utility>

#include "pattern/layers.hpp"
#include "render/viewport_walk.hpp"

namespace swarlife::inline render {

class StateRasteriser::Drawing : public ViewportWalk<Drawing> {
 public:
  Drawing(const StateRasteriser& source, const Viewport& viewport)
      : ViewportWalk(source.tree_.nodes, viewport), source_(source) {}

  Raster draw() && {
    const StateTree& tree = source_.tree_;
    walk(tree.root, tree.level, tree.x, tree.y);
    return std::move(raster_);
  }

  void draw_node(NodeId id, int level, std::int64_t x, std::int64_t y) {
    raster_.at(x, y) = (level == block_level ? source_.leaf_states_ : source_.node_states_)[id];
  }

  void draw_leaf(NodeId id, std::int64_t x, std::int64_t y) {
    const StateBlock& block = source_.tree_.leaves[id];
    const CellBox shown =
        intersection(CellBox{x, y, block_side, block_side}, CellBox{0, 0, width_, height_});
    for (std::int64_t row = shown.y; row < end_y(shown); ++row) {
      for (std::int64_t column = shown.x; column < end_x(shown); ++column) {
        std::uint8_t& pixel = raster_.at(column >> shift_, row >> shift_);
        pixel = source_.foremost(pixel, block[(row - y) * block_side + column - x]);
      }
    }
  }

 private:
  const StateRasteriser& source_;
};

StateRasteriser::StateRasteriser(const Pattern& pattern)
    : tree_(state_tree_of(pattern)),
      has_marks_(has_marks(pattern)),
      leaf_states_(tree_.leaves.size()),
      node_states_(tree_.nodes.size()) {
  find_state(tree_.root, tree_.level);
}

std::uint8_t StateRasteriser::foremost(std::uint8_t a, std::uint8_t b) const {
  // Taking 1 sends state 0 to the back. Marks, the even states, then go behind all odd ones.
  const auto rank = [&](unsigned state) {
    return (state - 1) | (has_marks_ ? (~state & 1) << 8 : 0);
  };
  return rank(a) < rank(b) ? a : b;
}

std::uint8_t StateRasteriser::find_state(NodeId id, int level) {
  std::uint8_t& known = (level == block_level ? leaf_states_ : node_states_)[id];
  if (id == 0 || known != 0) return known;
  std::uint8_t state = 0;
  if (level == block_level) {
    for (const std::uint8_t cell : tree_.leaves[id]) state = foremost(state, cell);
  } else {
    for (const NodeId child : tree_.nodes[id])
      state = foremost(state, find_state(child, level - 1));
  }
  return known = state;
}

Raster StateRasteriser::draw(const Viewport& viewport) const {
  return Drawing(*this, viewport).draw();
}

}  // namespace swarlife::inline render
