#pragma once

// The patch engine's cells: tiles of bytes, each with a halo as wide as the rule's range. A tile is
// stepped from its own memory alone, and so in place and on any thread. What it changed is then
// copied into the halos round it, across the joins of a bounded grid too. A tile that does not
// exist is all 0, halo included.

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <vector>

#include "engine/engine.hpp"
#include "engine/tiles/awake_list.hpp"
#include "engine/tiles/joins.hpp"
#include "engine/tiles/tile_store.hpp"
#include "kernel/bytes.hpp"
#include "os/pages.hpp"
#include "pattern/state_source.hpp"
#include "support/numbers.hpp"

namespace swarlife {

/// Boxes count cells from the board's origin, which is the corner of a bounded grid.
struct ByteTile {
  Cell position;
  RimPlace rim_place = RimPlace::none;
  std::atomic<bool> is_awake{false};
  std::atomic<bool> is_locked{false};  ///< While a thread widens `due` and `filled`.
  CellBox own;
  CellBox due;      ///< The cells near a change, which the next generation must work out.
  CellBox changed;  ///< The cells whose halos are out of date.
  CellBox filled;   ///< Holds all cells that are not 0, of the halo too.
  int scans_to_skip = 0;
  std::ptrdiff_t pitch = 0;
  std::uint8_t* corner = nullptr;  ///< Of `own`.
  std::vector<std::uint8_t> small_memory;
  Pages large_memory;            ///< Instead, for a long range.
  std::int64_t population = -1;  ///< With `occupied`; negative until counted again.
  CellBox occupied;

  [[nodiscard]] std::uint8_t* at(std::int64_t x, std::int64_t y) const {
    return corner + (y - own.y) * pitch + (x - own.x);
  }

  /// After its due cells have been stepped, and `changed` set.
  void note_step() {
    due = {};
    if (!is_empty(changed)) population = -1;
  }

  /// After cells have been written here, and in every other halo that holds them.
  void note_edit(const CellBox& cells) {
    filled = hull(filled, cells);
    population = -1;
  }

  /// The box of those of `cells` that are not 0.
  [[nodiscard]] CellBox occupied_in(const CellBox& cells, const ByteKernel& kernel) const {
    if (is_empty(cells)) return {};
    return translated(
        kernel.occupied_box(at(cells.x, cells.y), pitch, static_cast<int>(cells.width),
                            static_cast<int>(cells.height)),
        cells.x, cells.y);
  }
};

/// The patches that a generation has to step.
struct alignas(128) PatchWork {
  double cells = 0;  ///< That vectors go over.
  double most_cells = 0;
  Cell longest_sides;

  void add(const PatchWork& other) {
    cells += other.cells;
    most_cells = std::max(most_cells, other.most_cells);
    longest_sides = {std::max(longest_sides.x, other.longest_sides.x),
                     std::max(longest_sides.y, other.longest_sides.y)};
  }
};

class ByteBoard {
 public:
  using Awake = AwakeList<ByteTile>;

  ByteBoard(const EngineSettings& settings, const ByteKernel& kernel);

  /// These throw MemoryError. With `all_due`, every cell of the finite grid is.
  void load(const Pattern& pattern, bool all_due);

  /// Brings the halos up to date, and leaves awake the tiles that have cells due. Until it has
  /// succeeded it can be tried again.
  PatchWork spread_changes();

  [[nodiscard]] Awake& awake() { return awake_; }

  /// Null if there is none.
  [[nodiscard]] ByteTile* tile_with(Cell cell) const {
    return tiles_.find({cell.x >> width_bits_, cell.y >> height_bits_});
  }

  /// Fills the own cells of a tile that is not the board's. False unless the board has them all.
  bool copy_out(ByteTile& copy) const;

  /// Puts some of those back, into the halos too. They must be out of range of the copy's edges.
  void copy_in(const ByteTile& copy, const CellBox& cells);

  /// Has the next spread_changes() take these cells for changed, where they have a tile.
  void note_change(const CellBox& cells);

  /// Valid until the cells change.
  [[nodiscard]] PlacedStates states();
  [[nodiscard]] Footprint footprint();
  [[nodiscard]] std::vector<Region> regions(const Box& window);
  [[nodiscard]] std::uint64_t bytes() const { return tiles_.bytes() + cell_bytes_ + set_aside_; }

  /// Takes memory that is used elsewhere out of the budget. Throws MemoryError.
  void set_aside(std::uint64_t bytes);

 private:
  void fill(const Pattern& pattern, const Box& box, bool all_due);
  ByteTile& tile_at(Cell position);

  /// Visits the positions of the tiles that would own the cells. Ends with false once `visit` does.
  bool for_each_position(const CellBox& cells, const auto& visit) const;
  void note_change(ByteTile& tile, const CellBox& own_cells);
  [[nodiscard]] std::size_t bytes_of(const CellBox& own) const;
  void take_change(ByteTile& tile, const CellBox& cells, const CellBox& near, unsigned member);

  // These two answer false if a member has left something that only a thread alone can do.
  bool spread(ByteTile& tile, unsigned member);

  /// Puts `cells` of `source` into all halos that hold them when they are moved by `shift`.
  bool copy_round(const ByteTile& source, const CellBox& cells, Cell shift, unsigned member);
  void drop_empty_tiles();
  void count(ByteTile& tile) const;

  ByteKernel kernel_;
  Grid grid_;
  Joins joins_;
  int range_;
  int width_bits_;
  int height_bits_;
  std::uint64_t memory_;
  std::uint64_t cell_bytes_ = 0;
  std::uint64_t set_aside_ = 0;
  BigInt origin_x_;
  BigInt origin_y_;
  TileStore<ByteTile> tiles_;
  Awake awake_;
  std::vector<PatchWork> workloads_;  // Of each member.
  std::uint64_t bytes_after_drop_ = 0;
};

}  // namespace swarlife
