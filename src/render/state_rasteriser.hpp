#pragma once

#include <cstdint>
#include <vector>

#include "pattern/state_source.hpp"
#include "render/viewport_walk.hpp"
#include "swarlife/raster.hpp"

namespace swarlife::inline render {

/// Rasteriser::draw_states(). Where states share a pixel the lowest shows, since in most rules that
/// is the one that moves: the live cell among the dying, the electron on its wire.
class Rasteriser::States {
 public:
  explicit States(const Pattern& pattern);

  [[nodiscard]] Raster draw(const Viewport& viewport) const;

 private:
  void draw_source(Raster& raster, int shift, const ViewportWalk& view) const;
  void draw_block(Raster& raster, int shift, const StateBlock& block, Cell at) const;

  [[nodiscard]] std::uint8_t foremost(std::uint8_t a, std::uint8_t b) const;
  [[nodiscard]] std::uint8_t foremost_in(const StateBlock& block) const;
  std::uint8_t find_state(NodeId id, int level);

  PlacedStates source_;  // If the pattern has one; the tree is then empty.
  StateTree tree_;
  bool has_marks_;
  std::vector<std::uint8_t> leaf_states_;
  std::vector<std::uint8_t> node_states_;
};

}  // namespace swarlife::inline render
