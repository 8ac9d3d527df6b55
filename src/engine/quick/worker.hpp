#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/quick/tile_map.hpp"
#include "kernel/kernel.hpp"

namespace swarlife {

/// A change to one phase of a tile whose readers have yet to be made and scheduled.
struct Spill {
  Tile* tile;
  Changes changes;
};

/// The tiles that one thread steps, and what it has to tell the others.
class alignas(128) Worker {
 public:
  explicit Worker(unsigned workers) {
    for (auto& boxes : mail_) boxes.resize(workers);
  }

  /// Forgets all tiles. It must be the only worker.
  void clear();

  /// Schedules one of its own tiles for `step`, unless it is already.
  void schedule(Tile& tile, std::uint32_t step);

  /// Visits the scheduled tiles, and schedules for `next_step` those that read what changed.
  void visit(const Kernel& kernel, const TileMap& tiles, int phase, int generations, int parity,
             std::uint32_t next_step);

  /// Schedules the tiles of `own_index` that `sender` woke in its visit from `phase`.
  void collect_mail(Worker& sender, unsigned own_index, int phase, std::uint32_t step);

  [[nodiscard]] std::span<TileCells* const> scheduled() const { return {next_.data(), count_}; }

  /// Tiles a second, from the visits since the last call; 0 if there were none.
  double take_speed();

  std::vector<Spill> spills;  // Changes that a missing tile would read.
  std::vector<Tile*> woken;   // Tiles that it found asleep.

 private:
  /// So few that their neighbours are still in the first cache when they are scheduled.
  static constexpr std::size_t batch_size = 32;
  static constexpr std::size_t most_readers = batch_size * (1 + all_beside.size());

  struct alignas(64) Mailbox {
    std::vector<Tile*> tiles;
  };

  void reserve(std::size_t more);
  template <int Phase>
  void schedule_readers(const TileMap& tiles, std::span<TileCells* const> visited,
                        std::uint32_t step);
  void schedule_with_care(const TileMap& tiles, Tile& tile, int phase, Changes changes,
                          std::uint32_t step);

  std::vector<TileCells*> current_;
  std::vector<TileCells*> next_;  // Longer than count_, so that it can be written without a test.
  std::size_t count_ = 0;
  std::array<Changes, batch_size> changes_;  // Of the last batch.
  double timed_visits_ = 0;
  double timed_seconds_ = 0;
  // By phase and receiver. One phase's boxes are emptied while the other's are being filled.
  // All threads read this, so it lies apart from what changes.
  alignas(128) std::array<std::vector<Mailbox>, 2> mail_;
};

}  // namespace swarlife
