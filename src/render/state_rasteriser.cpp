#include "render/state_rasteriser.hpp"

#include <algorithm>
#include <utility>

#include "pattern/access.hpp"
#include "pattern/layers.hpp"
#include "render/viewport_walk.hpp"

namespace swarlife::inline render {

class Rasteriser::States::Drawing : public ViewportWalk<Drawing> {
 public:
  Drawing(const States& owner, const Viewport& viewport)
      : ViewportWalk(owner.tree_.nodes, viewport), owner_(owner) {}

  Raster draw() && {
    const StateTree& tree = owner_.tree_;
    walk(tree.root, tree.level, tree.x, tree.y);
    if (owner_.source_.source) read_source(owner_.source_);
    return std::move(raster_);
  }

  void draw_node(NodeId id, int level, std::int64_t x, std::int64_t y) {
    raster_.at(x, y) = (level == block_level ? owner_.leaf_states_ : owner_.node_states_)[id];
  }

  void draw_leaf(NodeId id, std::int64_t x, std::int64_t y) {
    draw_block(owner_.tree_.leaves[id], x, y);
  }

 private:
  void read_source(const PlacedStates& states) {
    const CellBox& frame = states.source->frame();
    const std::optional<Seen> seen = part_seen(frame, level_around(frame), states.x, states.y);
    if (!seen) return;
    const int level = std::min(unit_level_, level_around(frame));
    states.source->read_blocks(seen->window, [&](Cell corner, const StateBlock& block) {
      const Cell at{seen->offset.x + (corner.x >> level), seen->offset.y + (corner.y >> level)};
      if (level == 0) return draw_block(block, at.x, at.y);
      raster_.at(at.x, at.y) = owner_.foremost(raster_.at(at.x, at.y), owner_.foremost_in(block));
    });
  }

  void draw_block(const StateBlock& block, std::int64_t x, std::int64_t y) {
    const CellBox shown =
        intersection(CellBox{x, y, block_side, block_side}, CellBox{0, 0, width_, height_});
    for (std::int64_t row = shown.y; row < end_y(shown); ++row) {
      for (std::int64_t column = shown.x; column < end_x(shown); ++column) {
        std::uint8_t& pixel = raster_.at(column >> shift_, row >> shift_);
        pixel = owner_.foremost(pixel, block[(row - y) * block_side + column - x]);
      }
    }
  }

  const States& owner_;
};

Rasteriser::States::States(const Pattern& pattern)
    : source_(PatternAccess::source(pattern) != nullptr ? states_of(pattern) : PlacedStates{}),
      tree_(source_.source ? StateTree() : state_tree_of(pattern)),
      has_marks_(has_marks(pattern)),
      leaf_states_(tree_.leaves.size()),
      node_states_(tree_.nodes.size()) {
  find_state(tree_.root, tree_.level);
}

std::uint8_t Rasteriser::States::foremost(std::uint8_t a, std::uint8_t b) const {
  // Taking 1 sends state 0 to the back. Marks, the even states, then go behind all odd ones.
  const auto rank = [&](unsigned state) {
    return (state - 1) | (has_marks_ ? (~state & 1) << 8 : 0);
  };
  return rank(a) < rank(b) ? a : b;
}

std::uint8_t Rasteriser::States::foremost_in(const StateBlock& block) const {
  std::uint8_t state = 0;
  for (const std::uint8_t cell : block) state = foremost(state, cell);
  return state;
}

std::uint8_t Rasteriser::States::find_state(NodeId id, int level) {
  std::uint8_t& known = (level == block_level ? leaf_states_ : node_states_)[id];
  if (id == 0 || known != 0) return known;
  std::uint8_t state = 0;
  if (level == block_level) {
    state = foremost_in(tree_.leaves[id]);
  } else {
    for (const NodeId child : tree_.nodes[id])
      state = foremost(state, find_state(child, level - 1));
  }
  return known = state;
}

Raster Rasteriser::States::draw(const Viewport& viewport) const {
  return Drawing(*this, viewport).draw();
}

}  // namespace swarlife::inline render
