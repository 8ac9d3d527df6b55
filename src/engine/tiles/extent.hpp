#pragma once

// The population and the bounding box of squares of 32x32 cells.

#include <array>
#include <bit>
#include <cstdint>

#include "kernel/kernel.hpp"
#include "pattern/cell_source.hpp"
#include "swarlife/geometry.hpp"

namespace swarlife {

inline int population_of(const Kernel& kernel, const Square& cells) {
  const auto words = std::bit_cast<std::array<std::uint64_t, square_side / 2>>(cells.words);
  return static_cast<int>(kernel.count_bits(words));
}

/// The live cells of a square: how many, and the first and last column and row in use.
struct SquareCount {
  std::uint16_t population = 0;
  std::uint8_t left = 0;
  std::uint8_t top = 0;
  std::uint8_t right = 0;
  std::uint8_t bottom = 0;
};

inline SquareCount count_of(const Kernel& kernel, const Square& cells) {
  const std::uint32_t columns = cells.used_columns();
  if (columns == 0) return {};
  int top = 0;
  while (cells.row(top) == 0) ++top;
  int bottom = square_side - 1;
  while (cells.row(bottom) == 0) --bottom;
  return {static_cast<std::uint16_t>(population_of(kernel, cells)),
          static_cast<std::uint8_t>(std::countr_zero(columns)), static_cast<std::uint8_t>(top),
          static_cast<std::uint8_t>(std::bit_width(columns) - 1),
          static_cast<std::uint8_t>(bottom)};
}

struct Extent : CellCount {
  void add(Cell corner, SquareCount count) {
    if (count.population == 0) return;
    CellCount::add({count.population,
                    {corner.x + count.left, corner.y + count.top, count.right - count.left + 1,
                     count.bottom - count.top + 1}});
  }

  /// Most squares of a large pattern lie inside the box so far, and need only be counted.
  void add(Cell corner, const Kernel& kernel, const Square& cells) {
    if (!contains(box, {corner.x, corner.y, square_side, square_side})) {
      return add(corner, count_of(kernel, cells));
    }
    population += population_of(kernel, cells);
  }
};

}  // namespace swarlife
