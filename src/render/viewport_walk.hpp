#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "pattern/tree.hpp"
#include "support/numbers.hpp"
#include "swarlife/raster.hpp"

namespace swarlife::inline render {

/// Of the least root that holds a source's frame.
inline int level_around(const CellBox& frame) {
  return std::max(block_level, bit_length(std::max(frame.width, frame.height) - 1));
}

/// One walk over the nodes that a viewport shows. Positions count from its corner, in cells while a
/// leaf spans several pixels, else in pixels. `Drawing` derives from it, and has
///
///   draw_node(id, level, x, y)   for a node that counts for one pixel
///   draw_leaf(id, x, y)          for a leaf that spans several
template <class Drawing>
class ViewportWalk {
 protected:
  ViewportWalk(const std::vector<Quad>& nodes, const Viewport& viewport)
      : shift_(viewport.shift),
        unit_level_(shift_ < block_level ? 0 : shift_),
        width_(std::int64_t{viewport.width} << (shift_ - unit_level_)),
        height_(std::int64_t{viewport.height} << (shift_ - unit_level_)),
        raster_(viewport.width, viewport.height),
        nodes_(nodes),
        viewport_(viewport) {}

  /// The root's top-left cell is (x, y).
  void walk(NodeId root, int level, const BigInt& x, const BigInt& y) {
    const auto [left, top] = corner_in_units(level, x, y);
    visit_large(root, level, left, top);
  }

  /// What the viewport shows of a source, and where the source starts, in units.
  struct Seen {
    CellBox window;
    Cell offset;
  };

  /// The source's frame starts at (x, y), and is taken for a root of `level`.
  [[nodiscard]] std::optional<Seen> part_seen(const CellBox& frame, int level, const BigInt& x,
                                              const BigInt& y) const {
    const auto [left, top] = corner_in_units(level, x, y);
    const BigInt unit = power_of_two(unit_level_);
    const Box seen =
        intersection(to_box(frame), Box{-left * unit, -top * unit, width_ * unit, height_ * unit});
    if (is_empty(seen)) return std::nullopt;
    return Seen{to_cell_box(seen).value(), {left.get_si(), top.get_si()}};
  }

  int shift_;
  int unit_level_;
  std::int64_t width_;
  std::int64_t height_;
  Raster raster_;

 private:
  [[nodiscard]] std::pair<BigInt, BigInt> corner_in_units(int level, const BigInt& x,
                                                          const BigInt& y) const {
    const auto in_units = [&](const BigInt& corner, const BigInt& pixel) -> BigInt {
      const BigInt half_node = unit_level_ == 0 ? 0 : power_of_two(std::min(shift_, level) - 1);
      return (corner + half_node - (pixel << shift_)) >> unit_level_;
    };
    return {in_units(x, viewport_.x), in_units(y, viewport_.y)};
  }

  void visit_large(NodeId id, int level, const BigInt& x, const BigInt& y) {
    const int bits = std::max(level - unit_level_, 0);
    const BigInt side = power_of_two(bits);
    if (id == 0 || x >= width_ || y >= height_ || x + side <= 0 || y + side <= 0) return;
    if (bits < 60) return visit(id, level, x.get_si(), y.get_si());
    for (int i = 0; i < 4; ++i) {
      visit_large(nodes_[id][i], level - 1, x + i % 2 * side / 2, y + i / 2 * side / 2);
    }
  }

  void visit(NodeId id, int level, std::int64_t x, std::int64_t y) {
    if (level <= unit_level_) return static_cast<Drawing*>(this)->draw_node(id, level, x, y);
    if (level == block_level) return static_cast<Drawing*>(this)->draw_leaf(id, x, y);
    const std::int64_t half = std::int64_t{1} << (level - 1 - unit_level_);
    for (int i = 0; i < 4; ++i) {
      const NodeId child = nodes_[id][i];
      const std::int64_t left = x + i % 2 * half;
      const std::int64_t top = y + i / 2 * half;
      if (child != 0 && left < width_ && top < height_ && left + half > 0 && top + half > 0) {
        visit(child, level - 1, left, top);
      }
    }
  }

  const std::vector<Quad>& nodes_;
  const Viewport& viewport_;
};

}  // namespace swarlife::inline render
