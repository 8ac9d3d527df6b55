#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "swarlife/raster.hpp"
#include "swarlife/universe.hpp"
#include "viewer/timeline.hpp"

namespace swarlife::viewer {

/// One generation, ready to be drawn by any thread while the engine runs on.
class Snapshot {
 public:
  explicit Snapshot(const Moment& shown);

  /// Also keeps the states of the regions of `universe`.
  Snapshot(const Moment& shown, const Universe& universe);

  /// The low six bits of a pixel are its shade. The high two are 0, or its region's state: 1 dead,
  /// 2 stable, 3 active.
  [[nodiscard]] Raster draw(const Viewport& viewport) const;

  Moment moment;
  BigInt population;
  std::optional<Box> bounding_box;
  std::optional<Box> extent;  ///< With the marks of a History or Super rule.
  Rasteriser rasteriser;

 private:
  struct Tile {
    Cell first;
    Cell last;
    std::uint8_t state;
  };

  std::vector<Tile> tiles_;  // Counted from the corner of the extent, and sorted downwards.
  std::int64_t tallest_tile_ = 0;
};

}  // namespace swarlife::viewer
