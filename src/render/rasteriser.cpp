#include "render/rasteriser.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "pattern/measure.hpp"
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

/// One walk over the nodes that a viewport shows.
class Rasteriser::Drawing {
 public:
  Drawing(const Rasteriser& source, const Viewport& viewport)
      : source_(source),
        tree_(*source.placed_.tree),
        shift_(viewport.shift),
        unit_level_(shift_ < block_level ? 0 : shift_),
        width_(std::int64_t{viewport.width} << (shift_ - unit_level_)),
        height_(std::int64_t{viewport.height} << (shift_ - unit_level_)),
        raster_(viewport.width, viewport.height) {}

  Raster draw(const Viewport& viewport) && {
    const auto in_units = [&](const BigInt& corner, const BigInt& pixel) -> BigInt {
      const BigInt half_node =
          unit_level_ == 0 ? 0 : power_of_two(std::min(shift_, tree_.level) - 1);
      return (corner + half_node - (pixel << shift_)) >> unit_level_;
    };
    visit_large(tree_.root, tree_.level, in_units(source_.placed_.x, viewport.x),
                in_units(source_.placed_.y, viewport.y));
    if (unit_level_ == 0) shade_counts();
    return std::move(raster_);
  }

 private:
  // Positions count from the viewport's corner, in cells while a leaf spans pixels, else in pixels.
  void visit_large(NodeId id, int level, const BigInt& x, const BigInt& y) {
    const int bits = std::max(level - unit_level_, 0);
    const BigInt side = power_of_two(bits);
    if (id == 0 || x >= width_ || y >= height_ || x + side <= 0 || y + side <= 0) return;
    if (bits < 60) return visit(id, level, x.get_si(), y.get_si());
    for (int i = 0; i < 4; ++i) {
      visit_large(tree_.nodes[id][i], level - 1, x + i % 2 * side / 2, y + i / 2 * side / 2);
    }
  }

  void visit(NodeId id, int level, std::int64_t x, std::int64_t y) {
    if (level <= unit_level_) {
      const auto& densities =
          level == block_level ? source_.leaf_densities_ : source_.node_densities_;
      raster_.at(x, y) = shade_of(densities[id] / source_.peaks_[level]);
      return;
    }
    if (level == block_level) return count_cells(tree_.leaves[id], x, y);
    const std::int64_t half = std::int64_t{1} << (level - 1 - unit_level_);
    for (int i = 0; i < 4; ++i) {
      const NodeId child = tree_.nodes[id][i];
      const std::int64_t left = x + i % 2 * half;
      const std::int64_t top = y + i / 2 * half;
      if (child != 0 && left < width_ && top < height_ && left + half > 0 && top + half > 0) {
        visit(child, level - 1, left, top);
      }
    }
  }

  void count_cells(const Block& block, std::int64_t x, std::int64_t y) {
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
  int shift_;
  int unit_level_;
  std::int64_t width_;
  std::int64_t height_;
  Raster raster_;
};

Rasteriser::Rasteriser(const Pattern& pattern)
    : placed_(PatternAccess::tree(pattern)),
      leaf_densities_(placed_.tree->leaves.size()),
      node_densities_(placed_.tree->nodes.size()),
      peaks_(placed_.tree->level + 1) {
  measure(placed_.tree->root, placed_.tree->level);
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

Raster Rasteriser::draw(const Viewport& viewport) const {
  return Drawing(*this, viewport).draw(viewport);
}

}  // namespace swarlife::inline render
