#pragma once

// The tiles of the planes engine, and which of them are awake.
//
// A visit disturbs the tiles that read a cell which differs from two generations before, and its
// own tile while anything in it decays. A disturbed tile stays awake to the end of the next spell
// of four generations. So it has to be told only once a spell, and the list seldom changes order. A
// tile that falls asleep holds both phases of whatever has period 1 or 2; an empty one is reused.

#include <atomic>
#include <cstdint>
#include <map>
#include <utility>

#include "engine/tiles/awake_list.hpp"
#include "engine/tiles/joins.hpp"
#include "engine/tiles/tile_store.hpp"
#include "kernel/planes.hpp"
#include "swarlife/geometry.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {

class PlaneGrid {
 public:
  struct Tile : PlaneTile {
    Cell position;  // In tiles.
    RimPlace rim_place = RimPlace::none;
    Places told = 0;  // Those that it has disturbed in this spell.
    std::atomic<bool> is_awake{false};
    std::atomic<bool> is_disturbed{false};
  };

  using Awake = AwakeList<Tile, PlaneTile>;

  /// Along a bounded side the grid starts at cell 1, which leaves room for the images of the edge
  /// opposite.
  static constexpr std::int64_t inset = 1;

  PlaneGrid(const Grid& grid, int planes, std::uint64_t budget);

  [[nodiscard]] const TileStore<Tile>& tiles() const { return tiles_; }

  /// The tile, made if need be, and awake. Throws MemoryError.
  Tile& wake(Cell position);

  /// Wakes the tiles in some places around one. Answers false if a member would have to make one.
  /// Throws MemoryError.
  bool disturb(Tile& tile, Places places, unsigned member = Awake::alone) {
    return (places & ~tile.told) == 0 || tell(tile, places, member);
  }

  /// Acts on the last visits. After a MemoryError it can be called again.
  void spread_disturbance();

  /// To be called after each generation.
  void count_generation() { ++spell_age_; }

  [[nodiscard]] Awake& awake() { return awake_; }

  /// Copies the live cells on the grid's edges across the joins. The next visit erases the copies.
  /// Throws MemoryError.
  void copy_across_joins(int phase);

 private:
  bool tell(Tile& tile, Places places, unsigned member);
  void wake(Tile& tile, unsigned member = Awake::alone);
  Tile& make(Cell position);
  void copy_cells(const Tile& tile, int phase, const CellBox& part, Cell shift);
  void end_spell();
  void release_if_empty(Tile& tile);

  Grid grid_;
  int planes_;
  Joins joins_;
  Tile nowhere_;
  TileStore<Tile> tiles_;
  /// The cells that lie on the grid, by the columns and rows that do.
  std::map<std::pair<std::uint32_t, std::uint32_t>, Square> masks_;
  Awake awake_;
  int spell_age_ = 0;
};

}  // namespace swarlife
