#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <mutex>

#include "pattern/access.hpp"
#include "pattern/layers.hpp"
#include "pattern/measure.hpp"
#include "render/cell_counts.hpp"
#include "render/source_squares.hpp"
#include "render/state_rasteriser.hpp"
#include "render/viewport_walk.hpp"
#include "support/numbers.hpp"
#include "swarlife/raster.hpp"

namespace swarlife::inline render {
namespace {

/// The root spreads the low densities, which are the common ones, over more shades.
std::uint8_t shade_of(float share_of_peak) {
  return static_cast<std::uint8_t>(1.5F +
                                   (full_shade - 1) * std::sqrt(std::min(share_of_peak, 1.0F)));
}

/// Turns the numbers of live cells into shades.
void shade_counts(Raster& raster, int shift) {
  // Few patterns fill more than these shares of a pixel of 1, 4, 16 or 64 cells.
  constexpr std::array peak_counts{1.0F, 3.0F, 9.0F, 28.0F};
  std::array<std::uint8_t, 65> shades{};
  for (std::size_t count = 1; count < shades.size(); ++count) {
    shades[count] = shade_of(static_cast<float>(count) / peak_counts[shift]);
  }
  for (std::uint8_t& pixel : raster.pixels) pixel = shades[pixel];
}

PlacedTree empty_tree_around(const Pattern& pattern) {
  const Box frame = PatternAccess::frame(pattern);
  const int level = level_around(PatternAccess::source(pattern)->frame());
  return {std::make_shared<const Tree>(Tree{.level = level}), frame.x, frame.y};
}

}  // namespace

class Rasteriser::Densities {
 public:
  explicit Densities(const Pattern& pattern);

  [[nodiscard]] Raster draw(const Viewport& viewport) const;

 private:
  void draw_source(Raster& raster, int shift, const ViewportWalk& view) const;
  float measure(NodeId id, int level);
  [[nodiscard]] float peak_of_source(int level) const;

  Pattern pattern_;
  const CellSource* source_;
  PlacedTree placed_;  // For a source, an empty tree of the right size and place.
  std::vector<float> leaf_densities_;
  std::vector<float> node_densities_;
  // The highest density at each level gets the full shade. Sparse circuitry then shows as well as
  // a soup does, and panning changes no shade.
  mutable std::vector<float> peaks_;
  mutable std::mutex mutex_;  // For peak_of_source().
};

Rasteriser::Densities::Densities(const Pattern& pattern)
    : pattern_(pattern),
      source_(PatternAccess::source(pattern)),
      placed_(source_ == nullptr ? PatternAccess::tree(pattern) : empty_tree_around(pattern)),
      leaf_densities_(placed_.tree->leaves.size()),
      node_densities_(placed_.tree->nodes.size()),
      peaks_(placed_.tree->level + 1) {
  measure(placed_.tree->root, placed_.tree->level);
}

Raster Rasteriser::Densities::draw(const Viewport& viewport) const {
  Raster raster(viewport.width, viewport.height);
  const Tree& tree = *placed_.tree;
  const ViewportWalk view(tree.nodes, viewport);
  const auto draw_leaf = [&](NodeId id, int /*level*/, std::int64_t x, std::int64_t y) {
    add_cell_counts(raster, viewport.shift, tree.leaves[id], x, y);
  };
  const auto draw_node = [&](NodeId id, int level, std::int64_t x, std::int64_t y) {
    const float density = (level == block_level ? leaf_densities_ : node_densities_)[id];
    raster.at(x, y) = shade_of(density / peaks_[level]);
  };
  if (source_ != nullptr) {
    draw_source(raster, viewport.shift, view);
  } else if (view.unit_level() == 0) {
    view.walk(tree.root, tree.level, placed_.x, placed_.y, draw_leaf);
  } else {
    view.walk(tree.root, tree.level, placed_.x, placed_.y, draw_node);
  }
  if (view.unit_level() == 0) shade_counts(raster, viewport.shift);
  return raster;
}

void Rasteriser::Densities::draw_source(Raster& raster, int shift, const ViewportWalk& view) const {
  const auto seen = view.part_seen(source_->frame(), placed_.tree->level, placed_.x, placed_.y);
  if (!seen) return;
  const Cell offset = seen->offset;
  if (view.unit_level() == 0) {
    return source_->read_blocks(seen->window, [&](Cell corner, const Block& block) {
      add_cell_counts(raster, shift, block, offset.x + corner.x, offset.y + corner.y);
    });
  }
  const int level = std::min(view.unit_level(), placed_.tree->level);
  const float peak = peak_of_source(level);
  for_each_square(*source_, seen->window, level, [&](Cell square, float density) {
    raster.at(offset.x + square.x, offset.y + square.y) = shade_of(density / peak);
  });
}

float Rasteriser::Densities::peak_of_source(int level) const {
  const std::lock_guard lock(mutex_);
  float& peak = peaks_[level];
  if (peak > 0) return peak;
  for_each_square(*source_, source_->frame(), level,
                  [&](Cell /*square*/, float density) { peak = std::max(peak, density); });
  return peak;
}

float Rasteriser::Densities::measure(NodeId id, int level) {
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

Rasteriser::Rasteriser(const Pattern& pattern) : densities_(std::make_shared<Densities>(pattern)) {
  if (LayerAccess::stack(pattern) != nullptr) states_ = std::make_shared<States>(pattern);
}

Raster Rasteriser::draw(const Viewport& viewport) const { return densities_->draw(viewport); }

Raster Rasteriser::draw_states(const Viewport& viewport) const {
  if (states_) return states_->draw(viewport);
  Raster raster = draw(viewport);
  for (std::uint8_t& pixel : raster.pixels) pixel = pixel != 0 ? 1 : 0;
  return raster;
}

}  // namespace swarlife::inline render
