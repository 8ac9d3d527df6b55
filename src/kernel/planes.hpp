#pragma once

// The cells that the planes engine hands to the kernel: live cells that follow a two-state circuit,
// and beside them a few more bits for each cell that never look at a neighbour.

#include <array>
#include <cstdint>
#include <span>

#include "kernel/square.hpp"

namespace swarlife {

class Program;

/// A tile and the eight around it, in reading order.
constexpr int tile_places = 9;
constexpr int own_place = 4;

/// Bit p stands for the tile in place p.
using Places = std::uint16_t;

/// The places that read some cells of a tile, given the sides that those cells touch.
constexpr Places places_reading(bool north, bool south, bool west, bool east) {
  const unsigned row = (west ? 1 : 0) | 2 | (east ? 4 : 0);
  return static_cast<Places>((north ? row : 0) | row << 3 | (south ? row << 6 : 0));
}

/// History's planes. Unlike its states they only ever change one way, so ash can sleep.
enum MarkPlane : std::uint8_t {
  was_alive,
  marked,
  never_died,  ///< State 5.
  wall,
  beside_wall,  ///< A live cell here dies.
  mark_planes
};

/// 32x32 cells.
struct PlaneTile {
  std::array<Square, 2> alive;  // Two generations in turn.
  /// A missing one is a shared empty tile.
  std::array<PlaneTile*, tile_places> around{};
  /// Under Generations, the bits of the number of generations until each cell is 0 again.
  Square* planes = nullptr;
  const Square* on_grid = nullptr;
  /// From the last visit: who reads a cell that differs from two generations before.
  Places disturbed = 0;
};

/// One generation of each of some tiles, which writes their other phase.
struct PlaneVisit {
  std::span<PlaneTile* const> tiles;
  int phase = 0;
  /// What a cell that dies counts down from; 0 is History.
  unsigned decay = 0;
  bool is_shared = false;  ///< Other threads step some of the neighbours.
};

/// It takes a program of Kernel::Layout::planes.
using PlaneVisitor = void (*)(const Program&, const PlaneVisit&);

}  // namespace swarlife
