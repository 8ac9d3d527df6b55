#pragma once

#include <array>
#include <cstdint>

#include "engine/tiles/extent.hpp"
#include "engine/tiles/tile_store.hpp"
#include "kernel/square.hpp"
#include "support/numbers.hpp"
#include "swarlife/pattern.hpp"

namespace swarlife {

/// The cell that row 0, column 0 of a phase's square stands for.
constexpr Cell corner_of_tile(Cell position, int phase) {
  const int stagger = phase * tile_border / 2;
  return {position.x * tile_side - stagger, position.y * tile_side - stagger};
}

/// Six cache lines: four of cells, one that every visit reads, and one that is rarely needed.
struct Tile : TileCells {
  /// For a step from each phase: the changes that a missing tile, or one of another thread, reads.
  std::array<Changes, 2> needs_care{};
  std::uint32_t due = asleep;  // The last step that it was scheduled for.
  std::uint16_t owner = 0;     // The thread that steps it.

  alignas(64) Cell position;  // In tiles.
  std::array<SquareCount, 4> tallied_counts{};
  /// A copy, because reading a neighbour's own would take a cache line from its thread.
  std::array<std::array<std::uint16_t, 3>, 2> owner_beside{};
  RimPlace rim_place = RimPlace::none;
  bool is_tallied = false;

  /// The ships engine's note of whether it has claimed the tile; see ships/ships_and_tiles.hpp.
  enum class Claim : std::uint8_t { open, under_review, resting } claim = Claim::open;

  /// Not scheduled for so long that only the map and its neighbours still know of it.
  static constexpr std::uint32_t asleep = 0;

  [[nodiscard]] bool is_asleep() const { return due == asleep; }
  [[nodiscard]] Tile* beside(int phase, Beside side) const {
    return static_cast<Tile*>(neighbours[phase][side]);
  }

  /// Starts to fetch all that reading a phase takes.
  void prefetch(int phase) const {
    __builtin_prefetch(&phases[phase].words.front());
    __builtin_prefetch(&phases[phase].words.back());
    __builtin_prefetch(&neighbours);
    __builtin_prefetch(&position);
  }

  [[nodiscard]] Cell corner(int phase) const { return corner_of_tile(position, phase); }
};
static_assert(sizeof(Tile) == 6 * 64);

/// The position of the tile whose phase holds a cell.
constexpr Cell tile_holding(Cell cell, int phase) {
  const int stagger = phase * tile_border / 2;
  return {floor_div(cell.x - stagger, tile_side), floor_div(cell.y - stagger, tile_side)};
}

/// The position of the neighbour that a step from `phase` reads.
constexpr Cell position_beside(Cell position, int phase, Beside side) {
  const int way = phase == 0 ? 1 : -1;
  return {position.x + (side == along ? 0 : way), position.y + (side == across ? 0 : way)};
}

}  // namespace swarlife
