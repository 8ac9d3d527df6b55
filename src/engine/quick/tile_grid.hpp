#pragma once

// An unbounded plane of tiles that steps only what may change.
//
// One promise holds it together: a tile that is not scheduled already holds, in its other phase,
// what a visit would write there. A missing tile counts as empty in both phases. So a change to a
// phase schedules the tiles that read it, and an edit also schedules the visit that writes it.

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/engine.hpp"
#include "engine/quick/tally.hpp"
#include "engine/quick/worker.hpp"
#include "engine/staffing.hpp"
#include "engine/tiles/joins.hpp"
#include "engine/tiles/stripes.hpp"
#include "os/team.hpp"

namespace swarlife {

class TileGrid {
 public:
  /// `stride` is the generations in a step, 1 or 2. `parity` is that of the first generation.
  TileGrid(const Kernel& kernel, Team& team, const EngineSettings& settings, int stride,
           int parity);

  /// Back to no tiles and no steps, with a little of the memory kept.
  void clear(int parity);

  /// Where a bounded grid allows, since no cell dies at its edges.
  [[nodiscard]] bool allows_double_stride() const { return joins_.size() > 1; }
  /// All tiles wake for two steps.
  void set_stride(int stride);

  [[nodiscard]] int stride() const { return stride_; }
  [[nodiscard]] int phase() const { return static_cast<int>(steps_ % 2); }
  [[nodiscard]] std::uint64_t steps() const { return steps_; }
  [[nodiscard]] const TileMap& tiles() const { return tiles_; }
  [[nodiscard]] bool is_scheduled(const Tile& tile) const { return tile.due == step_label(); }
  [[nodiscard]] std::size_t scheduled_count() const;

  /// Nothing will change any more: each phase is final.
  [[nodiscard]] bool is_settled() const;

  /// Sets or clears the cells that are set in `rows`, whose top-left cell is `corner`.
  void change_cells(Cell corner, std::span<const std::uint16_t> rows, bool alive) {
    change_cells({corner.x, corner.y, block_side, std::ssize(rows)}, rows.data(), alive);
  }
  void change_cell(Cell cell, bool alive);

  /// On a bounded grid, before each step: copies the live cells on its edges across the joins.
  void copy_across_joins();

  /// After each such step. It needs no new tiles, so it cannot run out of memory.
  void erase_outside();

  /// Makes the tiles that the next step needs. Throws as TileMap::create, and can be tried again.
  void prepare();

  /// Takes at least one step and at most `most`: a fraction of a millisecond's work, if it can.
  void advance(std::uint64_t most);

  /// A view one generation further needs prepare() first, and a stride of 2.
  [[nodiscard]] Square cells(const Tile& tile, bool one_further) const;
  Extent measure(bool one_further);
  std::uint64_t hash(bool one_further);

  // For an engine that watches over the tiles.

  /// Those that are not asleep. Valid until the next call.
  std::span<Tile* const> awake();

  /// How long ago a tile that is awake was last scheduled.
  [[nodiscard]] std::uint32_t idle_steps(const Tile& tile) const {
    return (step_label() - tile.due) % label_cycle;
  }

  /// Tiles stay awake for at least so many idle steps.
  void set_least_patience(std::uint32_t steps) { least_patience_ = steps; }

  void schedule(Tile& tile) { workers_[tile.owner].schedule(tile, step_label()); }

  /// Makes the tile if it is missing. Throws as TileMap::create.
  Tile& obtain(Cell position);

  void set_memory_aside(std::uint64_t bytes) { tiles_.set_memory_aside(bytes); }

 private:
  static constexpr std::uint32_t steps_per_tidy = 128;
  static constexpr std::uint32_t label_cycle = 1U << 30;

  /// Names the next step in Tile::due.
  [[nodiscard]] std::uint32_t step_label() const { return 1 + steps_ % label_cycle; }

  Tile& create(Cell position, unsigned owner);
  template <class Row>
  void change_cells(const CellBox& box, const Row* rows, bool alive);
  void note_edit(Tile& tile, Changes changes);
  void finish_step();
  void gather_woken();
  Tally& tally();
  void retire_idle_tiles(std::uint32_t patience);
  std::vector<double> fair_shares(std::size_t members);
  [[nodiscard]] double shares() const;
  bool is_worth_a_new_cut(const std::vector<double>& fair, std::uint32_t steps);
  void share_out_tiles(std::uint32_t steps);

  const Kernel& kernel_;
  Team& team_;
  const EngineSettings& settings_;
  int stride_;
  int parity_;
  std::vector<Joins> joins_;  // By stride, from 1.
  TileMap tiles_;
  std::vector<Worker> workers_;
  std::vector<Tile*> recent_;   // With the workers' `woken`: all tiles that are not asleep.
  std::vector<Tile*> edited_;   // Since the last step.
  std::optional<Tally> tally_;  // Kept only once somebody has asked.
  Staffing staffing_{settings_.threads, Staffing::Work::lock_step};
  Stripes stripes_;
  std::uint64_t steps_ = 0;
  std::uint64_t next_tidy_ = 0;
  std::uint32_t least_patience_ = 0;
};

}  // namespace swarlife
