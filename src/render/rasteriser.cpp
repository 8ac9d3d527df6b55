#include "render/rasteriser.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "pattern/layers.hpp"
#include "pattern/measure.hpp"
#include "render/state_rasteriser.hpp"
#include "render/viewport_walk.hpp"
#include "support/numbers.hpp"

namespace swarlife::inline render {
namespace {

/// The root spreads the low densities, which are the common ones, over more shades.
std::uint8_t shade_of(float share_of_peak) {
  return static_cast<std::uint8_t>(1.5F +
                                   (full_shade - 1) * std::sqrt(std::min(share_of_peak, 1.0F)));
}

constexpr std::array<std::uint8_t, 256> bits_in_byte = [] {
  std::array<std::uint8_t, 256> counts{};
  for (unsigned byte = 0; byte < counts.size(); ++byte) counts[byte] = std::popcount(byte);
  return counts;
}();

}  // namespace

class Rasteriser::Drawing : public ViewportWalk<Drawing> {
 public:
  Drawing(const Rasteriser& source, const Viewport& viewport)
      : ViewportWalk(source.placed_.tree->nodes, viewport),
        source_(source),
        tree_(*source.placed_.tree) {}

  Raster draw() && {
    walk(tree_.root, tree_.level, source_.placed_.x, source_.placed_.y);
    if (unit_level_ == 0) shade_counts();
    return std::move(raster_);
  }

  void draw_node(NodeId id, int level, std::int64_t x, std::int64_t y) {
    const auto& densities =
        level == block_level ? source_.leaf_densities_ : source_.node_densities_;
    raster_.at(x, y) = shade_of(densities[id] / source_.peaks_[level]);
  }

  void draw_leaf(NodeId id, std::int64_t x, std::int64_t y) {
    const Block& block = tree_.leaves[id];
    const int cells_across = 1 << shift_;
    const auto pixel_mask = static_cast<std::uint32_t>(low_bits(cells_across));
    const auto visible = static_cast<std::uint32_t>(low_bits(width_ - x));
    const std::int64_t left = std::max<std::int64_t>(x, 0);
    const std::int64_t end = std::min(y + block_side, height_);
    for (std::int64_t row = std::max<std::int64_t>(y, 0); row < end; ++row) {
      std::uint32_t bits = (block[row - y] & visible) >> (left - x) << (left & (cells_across - 1));
      for (std::int64_t column = left >> shift_; bits != 0; bits >>= cells_across, ++column) {
        raster_.at(column, row >> shift_) += bits_in_byte[bits & pixel_mask];
      }
    }
  }

 private:
  void shade_counts() {
    // Few patterns fill more than these shares of a pixel of 1, 4, 16 or 64 cells.
    constexpr std::array peak_counts{1.0F, 3.0F, 9.0F, 28.0F};
    std::array<std::uint8_t, 65> shades{};
    for (std::size_t count = 1; count < shades.size(); ++count) {
      shades[count] = shade_of(static_cast<float>(count) / peak_counts[shift_]);
    }
    for (std::uint8_t& pixel : raster_.pixels) pixel = shades[pixel];
  }

  const Rasteriser& source_;
  const Tree& tree_;
};

Rasteriser::Rasteriser(const Pattern& pattern)
    : placed_(PatternAccess::tree(pattern)),
      leaf_densities_(placed_.tree->leaves.size()),
      node_densities_(placed_.tree->nodes.size()),
      peaks_(placed_.tree->level + 1) {
  measure(placed_.tree->root, placed_.tree->level);
  if (LayerAccess::stack(pattern) != nullptr) states_ = std::make_shared<StateRasteriser>(pattern);
}

float Rasteriser::measure(NodeId id, int level) {
  float& density = (level == block_level ? leaf_densities_ : node_densities_)[id];
  if (id == 0 || density > 0) return density;
  if (level == block_level) {
    density =
        static_cast<float>(population_of(placed_.tree->leaves[id])) / (block_side * block_side);
  } else {
    float sum = 0;
    for (const NodeId child : placed_.tree->nodes[id]) sum += measure(child, level - 1);
    density = std::max(sum / 4, std::numeric_limits<float>::min());
  }
  peaks_[level] = std::max(peaks_[level], density);
  return density;
}

Raster Rasteriser::draw(const Viewport& viewport) const { return Drawing(*this, viewport).draw(); }

Raster Rasteriser::draw_states(const Viewport& viewport) const {
  if (states_) return states_->draw(viewport);
  Raster raster = draw(viewport);
  for (std::uint8_t& pixel : raster.pixels) pixel = pixel != 0 ? 1 : 0;
  return raster;
}

}  // namespace swarlife::inline render
