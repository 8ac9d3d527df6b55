#pragma once

// The glider and the three standard spaceships, and one of them in flight as a record.

#include <array>
#include <bit>
#include <cstdint>

#include "swarlife/geometry.hpp"

namespace swarlife {

enum class Species : std::uint8_t { glider, lightweight, middleweight, heavyweight };

/// A species and a heading: 4 * species + quarter turns clockwise, from south-east for the glider
/// and from east for the others. A ship's mirror image is one of its own phases.
using ShipKind = std::uint8_t;
constexpr int ship_kinds = 16;
constexpr int ship_period = 4;

constexpr Species species_of(ShipKind kind) { return static_cast<Species>(kind / 4); }

/// How far a ship goes in a period.
constexpr Cell move_of(ShipKind kind) {
  constexpr std::array<Cell, 8> moves{
      {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {2, 0}, {0, 2}, {-2, 0}, {0, -2}}};
  return moves[kind < 4 ? kind : 4 + kind % 4];
}

/// The bit, 8y + x, at the top-left of the box around 8x8 cells. They must not all be dead.
constexpr int first_used_bit(std::uint64_t cells) {
  std::uint64_t columns = cells | cells >> 32;
  columns |= columns >> 16;
  columns |= columns >> 8;
  return std::countr_zero(cells) / 8 * 8 + std::countr_zero(columns);
}

/// One phase of a ship. None is wider or higher than 7.
struct ShipShape {
  std::uint64_t cells = 0;  ///< Bit 8y + x is the cell (x, y) from the top-left of its box.
  std::int8_t x = 0;        ///< That corner, from the corner of phase 0.
  std::int8_t y = 0;
  std::uint8_t width = 0;
  std::uint8_t height = 0;
  std::uint8_t population = 0;

  [[nodiscard]] constexpr std::uint8_t row(int index) const {
    return static_cast<std::uint8_t>(cells >> (8 * index));
  }
};

/// By kind and phase.
extern const std::array<std::array<ShipShape, ship_period>, ship_kinds> ship_shapes;

/// A ship that is in phase 0 at generation `time`, with the top-left of its box at `place`.
/// Its flight extends to earlier generations as well. All values stay within 2^60.
struct Ship {
  ShipKind kind = 0;
  Cell place;
  std::int64_t time = 0;

  [[nodiscard]] int phase_at(std::int64_t generation) const {
    return static_cast<int>((generation - time) & 3);
  }
  [[nodiscard]] const ShipShape& shape_at(std::int64_t generation) const {
    return ship_shapes[kind][phase_at(generation)];
  }

  /// The top-left of its box.
  [[nodiscard]] Cell corner_at(std::int64_t generation) const {
    const std::int64_t periods = (generation - time) >> 2;
    const ShipShape& shape = shape_at(generation);
    const Cell move = move_of(kind);
    return {place.x + periods * move.x + shape.x, place.y + periods * move.y + shape.y};
  }

  [[nodiscard]] CellBox box_at(std::int64_t generation) const {
    const Cell corner = corner_at(generation);
    const ShipShape& shape = shape_at(generation);
    return {corner.x, corner.y, shape.width, shape.height};
  }

  /// Row by row.
  template <class Visit>
  void for_each_cell(std::int64_t generation, Visit visit) const {
    const Cell corner = corner_at(generation);
    for (std::uint64_t cells = shape_at(generation).cells; cells != 0; cells &= cells - 1) {
      const int bit = std::countr_zero(cells);
      visit(Cell{corner.x + bit % 8, corner.y + bit / 8});
    }
  }

  /// The same flight with a time of 0 to 3. Records of one flight are equal in this form.
  [[nodiscard]] Ship normalised() const { return {kind, corner_at(time & 3), time & 3}; }

  bool operator==(const Ship&) const = default;
};

}  // namespace swarlife
