#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "pattern/window_walk.hpp"
#include "support/moves.hpp"
#include "support/numbers.hpp"
#include "swarlife/raster.hpp"

namespace swarlife::inline render {

/// Of the least root that holds a source's frame.
inline int level_around(const CellBox& frame) {
  return std::max(block_level, bit_length(std::max(frame.width, frame.height) - 1));
}

/// Finds what a viewport shows of a tree or a source whose top-left cell is (x, y). Positions count
/// from the viewport's corner in units: cells while a leaf spans several pixels, else pixels.
class ViewportWalk {
 public:
  ViewportWalk(const Viewport& viewport, const BigInt& x, const BigInt& y)
      : x_(x),
        y_(y),
        viewport_(viewport),
        unit_level_(viewport.shift < block_level ? 0 : viewport.shift),
        width_(std::int64_t{viewport.width} << (viewport.shift - unit_level_)),
        height_(std::int64_t{viewport.height} << (viewport.shift - unit_level_)) {}

  /// A unit is 2 to this power cells a side.
  [[nodiscard]] int unit_level() const { return unit_level_; }

  /// Calls draw(id, level, x, y) for each node in view that counts for one pixel, or for each leaf
  /// if the units are cells.
  template <class Leaf>
  void walk(const Quadtree<Leaf>& tree, const auto& draw) const {
    const auto [left, top] = corner_in_units(tree.level);
    WindowWalk{tree.nodes, {}, {width_, height_}, unit_level_}.run(tree.root, tree.level, left, top,
                                                                   draw);
  }

  /// What the viewport shows of a source, and where the source starts, in units.
  struct Seen {
    CellBox window;
    Cell offset;
    int level;  ///< Of the squares that count for one unit.
  };

  /// The source's frame is taken for the least root that holds it.
  [[nodiscard]] std::optional<Seen> part_seen(const CellBox& frame) const {
    const int level = level_around(frame);
    const auto [left, top] = corner_in_units(level);
    const BigInt unit = power_of_two(unit_level_);
    const Box seen =
        intersection(to_box(frame), Box{-left * unit, -top * unit, width_ * unit, height_ * unit});
    if (is_empty(seen)) return std::nullopt;
    return Seen{
        to_cell_box(seen).value(), {left.get_si(), top.get_si()}, std::min(unit_level_, level)};
  }

  /// Calls draw(at, block) for each block in view of a CellSource or a StateSource.
  void read(const auto& source, const CellBox& frame, const auto& draw) const {
    const std::optional<Seen> seen = part_seen(frame);
    if (!seen) return;
    source.read_blocks(seen->window, [&](Cell corner, const auto& block) {
      draw(seen->offset + Cell{corner.x >> seen->level, corner.y >> seen->level}, block);
    });
  }

  /// The same for a tree, where the units are cells.
  template <class Leaf>
  void read(const Quadtree<Leaf>& tree, const auto& draw) const {
    walk(tree, [&](NodeId id, int /*level*/, std::int64_t x, std::int64_t y) {
      draw(Cell{x, y}, tree.leaves[id]);
    });
  }

 private:
  [[nodiscard]] std::pair<BigInt, BigInt> corner_in_units(int level) const {
    const auto in_units = [&](const BigInt& corner, const BigInt& pixel) -> BigInt {
      const BigInt half_node =
          unit_level_ == 0 ? 0 : power_of_two(std::min(viewport_.shift, level) - 1);
      return (corner + half_node - (pixel << viewport_.shift)) >> unit_level_;
    };
    return {in_units(x_, viewport_.x), in_units(y_, viewport_.y)};
  }

  const BigInt& x_;
  const BigInt& y_;
  const Viewport& viewport_;
  int unit_level_;
  std::int64_t width_;
  std::int64_t height_;
};

}  // namespace swarlife::inline render
