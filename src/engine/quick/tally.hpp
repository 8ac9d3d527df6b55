#pragma once

#include <tsl/robin_map.h>

#include <array>
#include <cstdint>
#include <span>

#include "engine/quick/tile_map.hpp"
#include "kernel/kernel.hpp"

namespace swarlife {

/// One of the four generations of a cycle of the tiles: a phase, or the generation after it.
struct View {
  int phase = 0;
  bool one_further = false;

  [[nodiscard]] int index() const { return 2 * phase + (one_further ? 1 : 0); }

  /// The phase whose coordinates the cells have.
  [[nodiscard]] int placed_as() const { return one_further ? 1 - phase : phase; }
};

/// `parity` is that of the generations that the phases hold.
Square cells_in_view(const Kernel& kernel, const Tile& tile, View view, int parity);

/// Population, bounding box and hash, at a cost in proportion to the tiles that are not asleep. A
/// sleeping tile repeats, so it is counted once for all four views and enters running totals.
class Tally {
 public:
  Tally(const Kernel& kernel, const TileMap& tiles, int parity);

  void add_sleeper(Tile& tile);

  /// For a tile that may have been asleep, and is no longer.
  void remove_sleeper(Tile& tile);

  Extent measure(View view, std::span<Tile* const> others);
  std::uint64_t hash(View view, std::span<Tile* const> others);

 private:
  using Hashes = std::array<std::uint64_t, 4>;

  /// The sleepers' hashes are kept only for somebody who asks more often than this.
  static constexpr int few_hashes = 3;

  /// Totals cost several counts of every tile, and four each time it sleeps again. So they too wait
  /// until as many have been made.
  static constexpr std::size_t few_counts = 3;

  void start_totals();
  [[nodiscard]] std::uint64_t hash_of(const Tile& tile, View view) const;
  void add_to_hashes(const Tile& tile);
  void add_to(Extent& total, const Tile& tile, View view) const;
  void add_to_totals(const Tile& tile);

  const Kernel& kernel_;
  const TileMap& tiles_;
  int parity_;
  bool keeps_totals_ = false;
  std::size_t tiles_counted_ = 0;  // Both before there were totals.
  std::size_t sleeps_missed_ = 0;
  std::array<Extent, 4> sleepers_;
  bool box_may_shrink_ = false;  // A sleeper at the edge of the totals' box has woken.
  int hashes_asked_ = 0;
  tsl::robin_map<std::uint64_t, Hashes> hashes_;  // Of each sleeper.
  Hashes hash_of_sleepers_{};
};

}  // namespace swarlife
