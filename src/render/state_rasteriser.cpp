#include "render/state_rasteriser.hpp"

#include <algorithm>

#include "pattern/access.hpp"
#include "pattern/layers.hpp"

namespace swarlife::inline render {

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
  Raster raster(viewport.width, viewport.height);
  const ViewportWalk view(tree_.nodes, viewport);
  const auto draw_node = [&](NodeId id, int level, std::int64_t x, std::int64_t y) {
    if (view.unit_level() == 0) return draw_block(raster, viewport.shift, tree_.leaves[id], {x, y});
    raster.at(x, y) = (level == block_level ? leaf_states_ : node_states_)[id];
  };
  view.walk(tree_.root, tree_.level, tree_.x, tree_.y, draw_node);
  if (source_.source) draw_source(raster, viewport.shift, view);
  return raster;
}

void Rasteriser::States::draw_source(Raster& raster, int shift, const ViewportWalk& view) const {
  const CellBox& frame = source_.source->frame;
  const auto seen = view.part_seen(frame, level_around(frame), source_.x, source_.y);
  if (!seen) return;
  const int level = std::min(view.unit_level(), level_around(frame));
  source_.source->read_blocks(seen->window, [&](Cell corner, const StateBlock& block) {
    const Cell at{seen->offset.x + (corner.x >> level), seen->offset.y + (corner.y >> level)};
    if (level == 0) return draw_block(raster, shift, block, at);
    raster.at(at.x, at.y) = foremost(raster.at(at.x, at.y), foremost_in(block));
  });
}

void Rasteriser::States::draw_block(Raster& raster, int shift, const StateBlock& block,
                                    Cell at) const {
  const CellBox all{0, 0, std::int64_t{raster.width} << shift,
                    std::int64_t{raster.height} << shift};
  const CellBox shown = intersection(CellBox{at.x, at.y, block_side, block_side}, all);
  for (std::int64_t row = shown.y; row < end_y(shown); ++row) {
    for (std::int64_t column = shown.x; column < end_x(shown); ++column) {
      std::uint8_t& pixel = raster.at(column >> shift, row >> shift);
      pixel = foremost(pixel, block[(row - at.y) * block_side + column - at.x]);
    }
  }
}

}  // namespace swarlife::inline render
