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

/// Finds what a viewport shows of a tree or a source. Positions count from its corner in units:
/// cells while a leaf spans several pixels, else pixels.
class ViewportWalk {
 public:
  ViewportWalk(const std::vector<Quad>& nodes, const Viewport& viewport)
      : nodes_(nodes),
        viewport_(viewport),
        unit_level_(viewport.shift < block_level ? 0 : viewport.shift),
        drawn_level_(std::max(unit_level_, block_level)),
        width_(std::int64_t{viewport.width} << (viewport.shift - unit_level_)),
        height_(std::int64_t{viewport.height} << (viewport.shift - unit_level_)) {}

  /// A unit is 2 to this power cells a side.
  [[nodiscard]] int unit_level() const { return unit_level_; }

  /// Calls draw(id, level, x, y) for each node in view that counts for one pixel, or for each leaf
  /// if the units are cells. The root's top-left cell is (x, y).
  template <class Draw>
  void walk(NodeId root, int level, const BigInt& x, const BigInt& y, const Draw& draw) const {
    const auto [left, top] = corner_in_units(level, x, y);
    visit_large(root, level, left, top, draw);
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

 private:
  [[nodiscard]] std::pair<BigInt, BigInt> corner_in_units(int level, const BigInt& x,
                                                          const BigInt& y) const {
    const auto in_units = [&](const BigInt& corner, const BigInt& pixel) -> BigInt {
      const BigInt half_node =
          unit_level_ == 0 ? 0 : power_of_two(std::min(viewport_.shift, level) - 1);
      return (corner + half_node - (pixel << viewport_.shift)) >> unit_level_;
    };
    return {in_units(x, viewport_.x), in_units(y, viewport_.y)};
  }

  template <class Draw>
  void visit_large(NodeId id, int level, const BigInt& x, const BigInt& y, const Draw& draw) const {
    const int bits = std::max(level - unit_level_, 0);
    const BigInt side = power_of_two(bits);
    if (id == 0 || x >= width_ || y >= height_ || x + side <= 0 || y + side <= 0) return;
    if (bits < 60) return visit(id, level, x.get_si(), y.get_si(), draw);
    for (int i = 0; i < 4; ++i) {
      visit_large(nodes_[id][i], level - 1, x + i % 2 * side / 2, y + i / 2 * side / 2, draw);
    }
  }

  template <class Draw>
  void visit(NodeId id, int level, std::int64_t x, std::int64_t y, const Draw& draw) const {
    if (level <= drawn_level_) return draw(id, level, x, y);
    const std::int64_t half = std::int64_t{1} << (level - 1 - unit_level_);
    for (int i = 0; i < 4; ++i) {
      const NodeId child = nodes_[id][i];
      const std::int64_t left = x + i % 2 * half;
      const std::int64_t top = y + i / 2 * half;
      if (child != 0 && left < width_ && top < height_ && left + half > 0 && top + half > 0) {
        visit(child, level - 1, left, top, draw);
      }
    }
  }

  const std::vector<Quad>& nodes_;
  const Viewport& viewport_;
  int unit_level_;
  int drawn_level_;
  std::int64_t width_;
  std::int64_t height_;
};

}  // namespace swarlife::inline render
