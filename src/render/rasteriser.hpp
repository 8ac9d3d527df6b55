#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "pattern/access.hpp"

namespace swarlife::inline render {

/// A byte for each pixel, row by row.
struct Raster {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;

  Raster(int columns, int rows)
      : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows) {}

  std::uint8_t& at(std::int64_t x, std::int64_t y) { return pixels[y * width + x]; }
  [[nodiscard]] std::uint8_t at(std::int64_t x, std::int64_t y) const {
    return pixels[y * width + x];
  }
};

/// Pixels that each cover 2^shift by 2^shift cells. (x, y) is the top-left one, so its first cell
/// is (x << shift, y << shift).
struct Viewport {
  BigInt x;
  BigInt y;
  int shift = 0;
  int width = 0;
  int height = 0;
};

/// A pixel is 0 without live cells, else from 1 up to this by their density.
constexpr std::uint8_t full_shade = 63;

class StateRasteriser;

/// Draws any part of one pattern at any zoom. It finds the density of every node once, so that a
/// picture takes time in proportion to its pixels. It may be shared between threads. Cells that
/// have no tree are read as they are drawn, in time that is in proportion to those in view.
class Rasteriser {
 public:
  explicit Rasteriser(const Pattern& pattern);

  /// From 16 cells a pixel on, a node counts for the pixel that holds its centre.
  [[nodiscard]] Raster draw(const Viewport& viewport) const;

  /// A pixel is the lowest state of its live cells; without any, that of its marks; else 0.
  [[nodiscard]] Raster draw_states(const Viewport& viewport) const;

 private:
  class Drawing;

  float measure(NodeId id, int level);

  [[nodiscard]] float peak_of_source(int level) const;

  Pattern pattern_;
  const CellSource* source_;
  PlacedTree placed_;  ///< For a source, an empty tree of the right size and place.
  std::vector<float> leaf_densities_;
  std::vector<float> node_densities_;
  /// The highest density at each level gets the full shade. Sparse circuitry then shows as well as
  /// a soup does, and panning changes no shade.
  mutable std::vector<float> peaks_;
  std::unique_ptr<std::mutex> mutex_ = std::make_unique<std::mutex>();  ///< For peak_of_source().
  std::shared_ptr<const StateRasteriser> states_;                       // Null for two states.
};

}  // namespace swarlife::inline render
