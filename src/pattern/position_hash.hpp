#pragma once

#include "support/numbers.hpp"
#include "swarlife/geometry.hpp"

namespace swarlife {

/// Each 2x2 of positions gets four buckets in a row, so finding neighbours takes fewer cache
/// misses.
struct PositionHash {
  std::size_t operator()(Cell position) const {
    const auto x = static_cast<std::uint64_t>(position.x);
    const auto y = static_cast<std::uint64_t>(position.y);
    return mix_bits(x / 2 * 0x9e3779b97f4a7c15 + y / 2) + x % 2 + y % 2 * 2;
  }
};

}  // namespace swarlife
