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

PlacedTree empty_tree_around(const Pattern& pattern) {
  const Box frame = PatternAccess::frame(pattern);
  const int level = level_around(PatternAccess::source(pattern)->frame());
  return {std::make_shared<const Tree>(Tree{.level = level}), frame.x, frame.y};
}

}  // namespace

class Rasteriser::Densities {
 public:
  class Drawing;

  explicit Densities(const Pattern& pattern);

 private:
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

class Rasteriser::Densities::Drawing : public ViewportWalk<Drawing> {
 public:
  Drawing(const Densities& owner, const Viewport& viewport)
      : ViewportWalk(owner.placed_.tree->nodes, viewport),
        owner_(owner),
        tree_(*owner.placed_.tree) {}

  Raster draw() && {
    if (owner_.source_ != nullptr) {
      read_source(*owner_.source_);
    } else {
      walk(tree_.root, tree_.level, owner_.placed_.x, owner_.placed_.y);
    }
    if (unit_level_ == 0) shade_counts();
    return std::move(raster_);
  }

  void draw_node(NodeId id, int level, std::int64_t x, std::int64_t y) {
    const auto& densities = level == block_level ? owner_.leaf_densities_ : owner_.node_densities_;
    raster_.at(x, y) = shade_of(densities[id] / owner_.peaks_[level]);
  }

  void draw_leaf(NodeId id, std::int64_t x, std::int64_t y) {
    add_cell_counts(raster_, shift_, tree_.leaves[id], x, y);
  }

 private:
  void read_source(const CellSource& source) {
    const auto seen = part_seen(source.frame(), tree_.level, owner_.placed_.x, owner_.placed_.y);
    if (!seen) return;
    const CellBox window = seen->window;
    const Cell offset = seen->offset;
    if (unit_level_ == 0) {
      return source.read_blocks(window, [&](Cell corner, const Block& block) {
        add_cell_counts(raster_, shift_, block, offset.x + corner.x, offset.y + corner.y);
      });
    }
    const int level = std::min(unit_level_, tree_.level);
    const float peak = owner_.peak_of_source(level);
    for_each_square(source, window, level, [&](Cell square, float density) {
      raster_.at(offset.x + square.x, offset.y + square.y) = shade_of(density / peak);
    });
  }

  void shade_counts() {
    // Few patterns fill more than these shares of a pixel of 1, 4, 16 or 64 cells.
    constexpr std::array peak_counts{1.0F, 3.0F, 9.0F, 28.0F};
    std::array<std::uint8_t, 65> shades{};
    for (std::size_t count = 1; count < shades.size(); ++count) {
      shades[count] = shade_of(static_cast<float>(count) / peak_counts[shift_]);
    }
    for (std::uint8_t& pixel : raster_.pixels) pixel = shades[pixel];
  }

  const Densities& owner_;
  const Tree& tree_;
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

Raster Rasteriser::draw(const Viewport& viewport) const {
  return Densities::Drawing(*densities_, viewport).draw();
}

Raster Rasteriser::draw_states(const Viewport& viewport) const {
  if (states_) return states_->draw(viewport);
  Raster raster = draw(viewport);
  for (std::uint8_t& pixel : raster.pixels) pixel = pixel != 0 ? 1 : 0;
  return raster;
}

}  // namespace swarlife::inline render
