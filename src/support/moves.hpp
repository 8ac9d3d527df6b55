#pragma once

// A Cell as the move from one place to another.

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "swarlife/geometry.hpp"

namespace swarlife {

constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
constexpr Cell operator-(Cell move) { return {-move.x, -move.y}; }
constexpr Cell operator*(std::int64_t times, Cell move) { return {times * move.x, times * move.y}; }

constexpr Cell top_left(const CellBox& box) { return {box.x, box.y}; }
constexpr Cell middle_of(const CellBox& box) {
  return {box.x + box.width / 2, box.y + box.height / 2};
}
constexpr CellBox translated(const CellBox& box, Cell move) {
  return translated(box, move.x, move.y);
}

/// The generations that light takes for it, under a range of 1.
inline std::int64_t length_of(Cell move) { return std::max(std::abs(move.x), std::abs(move.y)); }

}  // namespace swarlife
