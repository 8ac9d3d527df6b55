#pragma once

// The tiles of the planes engine, and which of them are awake.
//
// A visit disturbs the tiles that read a cell which differs from two generations before, and its
// own tile while anything in it decays. A disturbed tile stays awake to the end of the next spell
// of four generations. So it has to be told only once a spell, and the list seldom changes order. A
// tile that falls asleep holds both phases of whatever has period 1 or 2; an empty one is reused.

#include <tsl/robin_map.h>

#include <cstdint>
#include <deque>
#include <map>
#include <utility>
#include <vector>

#include "kernel/planes.hpp"
#include "swarlife/geometry.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {

class PlaneGrid {
 public:
  struct Tile : PlaneTile {
    Cell position;    // In tiles.
    Places told = 0;  // Those that it has disturbed in this spell.
    bool is_awake = false;
    bool is_disturbed = false;
    bool is_on_rim = false;
  };

  /// Along a bounded side the grid starts at cell 1, which leaves room for the images of the edge
  /// opposite.
  static constexpr std::int64_t inset = 1;

  /// Tiles are made this many at a time.
  static constexpr std::size_t tiles_per_chunk = 32;

  PlaneGrid(const Grid& grid, int planes, std::uint64_t budget);
  PlaneGrid(const PlaneGrid&) = delete;
  PlaneGrid& operator=(const PlaneGrid&) = delete;
  ~PlaneGrid() = default;

  static std::uint64_t bytes_per_tile(int planes);
  [[nodiscard]] std::uint64_t bytes() const { return store_.size() * bytes_per_tile(planes_); }

  /// Null if there is none.
  [[nodiscard]] const Tile* find(Cell position) const;

  /// The tile, made if need be, and awake. Throws MemoryError.
  Tile& wake(Cell position);

  /// Wakes the tiles in some places around one. Throws MemoryError.
  void disturb(Tile& tile, Places places) {
    if ((places & ~tile.told) != 0) tell(tile, places);
  }

  /// Acts on the last visits. After a MemoryError it can be called again.
  void spread_disturbance();

  /// To be called after each generation.
  void count_generation() { ++spell_age_; }

  [[nodiscard]] const std::vector<PlaneTile*>& awake() const { return awake_; }

  /// The tiles that have cells on an edge of the grid.
  [[nodiscard]] const std::vector<Tile*>& rim() const { return rim_; }

  /// Row by row.
  [[nodiscard]] std::vector<const Tile*> tiles_in_order() const;

 private:
  struct PositionHash {
    std::size_t operator()(Cell position) const noexcept;
  };

  void tell(Tile& tile, Places places);
  void wake(Tile& tile);
  Tile& make(Cell position);
  Tile& unused_tile();
  void end_spell();
  void release_if_empty(Tile& tile);
  [[nodiscard]] bool is_in_frame(Cell position) const;

  Grid grid_;
  int planes_;
  std::uint64_t budget_;
  Tile nowhere_;
  std::deque<Tile> store_;
  std::vector<std::vector<Square>> plane_store_;
  std::vector<Tile*> unused_;
  tsl::robin_map<Cell, Tile*, PositionHash> index_;
  /// The cells that lie on the grid, by the columns and rows that do.
  std::map<std::pair<std::uint32_t, std::uint32_t>, Square> masks_;
  std::vector<PlaneTile*> awake_;
  std::vector<Tile*> rim_;
  int spell_age_ = 0;
};

/// Copies the live cells of each edge to just outside the edge that is joined to it. The next visit
/// erases them. Throws MemoryError.
void copy_across_joins(const Grid& grid, PlaneGrid& tiles, int phase);

}  // namespace swarlife
