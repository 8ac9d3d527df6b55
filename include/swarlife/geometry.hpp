#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string_view>

#include "swarlife/bigint.hpp"

namespace swarlife {

/// A position. x grows right and y grows down.
struct Cell {
  std::int64_t x = 0;
  std::int64_t y = 0;

  bool operator==(const Cell&) const = default;
};

/// A rectangle of cells whose top-left corner is (x, y).
struct Box {
  BigInt x;
  BigInt y;
  BigInt width;
  BigInt height;

  bool operator==(const Box&) const = default;
};

/// A Box within reach of a Cell, which costs no allocation. Both have the operations below.
struct CellBox {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;

  bool operator==(const CellBox&) const = default;
};

template <class B>
concept AnyBox = std::same_as<B, Box> || std::same_as<B, CellBox>;

template <AnyBox B>
using CoordinateOf = decltype(B::x);

Box to_box(const CellBox& box);

/// None if an edge lies 2^61 or more from the origin.
std::optional<CellBox> to_cell_box(const Box& box);

template <AnyBox B>
constexpr bool is_empty(const B& box) {
  return box.width <= 0 || box.height <= 0;
}

/// The first column beyond the box.
template <AnyBox B>
constexpr CoordinateOf<B> end_x(const B& box) {
  return box.x + box.width;
}

/// The first row beyond the box.
template <AnyBox B>
constexpr CoordinateOf<B> end_y(const B& box) {
  return box.y + box.height;
}

template <AnyBox B>
constexpr bool contains(const B& box, const CoordinateOf<B>& x, const CoordinateOf<B>& y) {
  return box.x <= x && x < end_x(box) && box.y <= y && y < end_y(box);
}

template <AnyBox B>
constexpr bool contains(const B& box, const B& inner) {
  return is_empty(inner) || (box.x <= inner.x && end_x(inner) <= end_x(box) && box.y <= inner.y &&
                             end_y(inner) <= end_y(box));
}

/// The cells of both. If there are none, the result is_empty() and equals `B{}`.
template <AnyBox B>
constexpr B intersection(const B& a, const B& b) {
  B both{a.x < b.x ? b.x : a.x, a.y < b.y ? b.y : a.y, 0, 0};
  both.width = (end_x(a) < end_x(b) ? end_x(a) : end_x(b)) - both.x;
  both.height = (end_y(a) < end_y(b) ? end_y(a) : end_y(b)) - both.y;
  return is_empty(both) ? B{} : both;
}

template <AnyBox B>
constexpr bool overlap(const B& a, const B& b) {
  return !is_empty(intersection(a, b));
}

/// The smallest box around both. An empty box adds nothing, so `B{}` can start a sum.
template <AnyBox B>
constexpr B hull(const B& a, const B& b) {
  if (is_empty(a)) return b;
  if (is_empty(b)) return a;
  B around{a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, 0, 0};
  around.width = (end_x(a) < end_x(b) ? end_x(b) : end_x(a)) - around.x;
  around.height = (end_y(a) < end_y(b) ? end_y(b) : end_y(a)) - around.y;
  return around;
}

template <AnyBox B>
constexpr B translated(const B& box, const CoordinateOf<B>& dx, const CoordinateOf<B>& dy) {
  return {box.x + dx, box.y + dy, box.width, box.height};
}

/// With `margin` more cells on every side.
template <AnyBox B>
constexpr B grown(const B& box, const CoordinateOf<B>& margin) {
  return {box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

/// The eight rotations and reflections that keep the cell (0, 0), by lifelib's names. Beside each
/// stands where it takes (x, y). Bit 2 swaps x and y; then bit 0 negates x, and bit 1 y.
enum class Orientation {
  identity,      ///< (x, y)
  flip_x,        ///< (-x, y)
  flip_y,        ///< (x, -y)
  rot180,        ///< (-x, -y)
  swap_xy,       ///< (y, x)
  rot270,        ///< (-y, x), a quarter turn clockwise
  rot90,         ///< (y, -x), a quarter turn anticlockwise
  swap_xy_flip,  ///< (-y, -x)
};

inline constexpr std::array all_orientations{
    Orientation::identity, Orientation::flip_x, Orientation::flip_y, Orientation::rot180,
    Orientation::swap_xy,  Orientation::rot270, Orientation::rot90,  Orientation::swap_xy_flip};

std::string_view name_of(Orientation orientation);

/// Reads one of the eight names, or `flip`, `transpose`, `rcw` or `rccw`. Throws Error.
Orientation parse_orientation(std::string_view name);

constexpr Cell oriented(Cell cell, Orientation orientation) {
  const auto bits = static_cast<unsigned>(orientation);
  if ((bits & 4) != 0) cell = {cell.y, cell.x};
  return {(bits & 1) != 0 ? -cell.x : cell.x, (bits & 2) != 0 ? -cell.y : cell.y};
}

template <AnyBox B>
constexpr B oriented(const B& box, Orientation orientation) {
  const auto bits = static_cast<unsigned>(orientation);
  B turned = (bits & 4) != 0 ? B{box.y, box.x, box.height, box.width} : box;
  if ((bits & 1) != 0) turned.x = 1 - end_x(turned);
  if ((bits & 2) != 0) turned.y = 1 - end_y(turned);
  return turned;
}

}  // namespace swarlife
