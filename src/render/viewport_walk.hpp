#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "pattern/window_walk.hpp"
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
        width_(std::int64_t{viewport.width} << (viewport.shift - unit_level_)),
        height_(std::int64_t{viewport.height} << (viewport.shift - unit_level_)) {}

  /// A unit is 2 to this power cells a side.
  [[nodiscard]] int unit_level() const { return unit_level_; }

  /// Calls draw(id, level, x, y) for each node in view that counts for one pixel, or for each leaf
  /// if the units are cells. The root's top-left cell is (x, y).
  template <class Draw>
  void walk(NodeId root, int level, const BigInt& x, const BigInt& y, const Draw& draw) const {
    const auto [left, top] = corner_in_units(level, x, y);
    WindowWalk{nodes_, {}, {width_, height_}, unit_level_}.run(root, level, left, top, draw);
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

  const std::vector<Quad>& nodes_;
  const Viewport& viewport_;
  int unit_level_;
  std::int64_t width_;
  std::int64_t height_;
};

}  // namespace swarlife::inline render
