#pragma once

#include <tsl/robin_set.h>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/quick/tile.hpp"
#include "os/pages.hpp"

namespace swarlife {

/// Owns the tiles, finds them by position, and keeps each linked to its neighbours.
class TileMap {
 public:
  /// With its share of the work lists, and of the index at the moment when that doubles.
  static constexpr std::uint64_t bytes_per_tile = sizeof(Tile) + 176;

  /// Tiles lie within this many cells of (0, 0).
  static constexpr int reach_bits = 60;

  explicit TileMap(std::uint64_t memory) : memory_(memory) {}

  [[nodiscard]] auto begin() const { return index_.begin(); }
  [[nodiscard]] auto end() const { return index_.end(); }
  [[nodiscard]] std::size_t size() const { return index_.size(); }
  [[nodiscard]] std::uint64_t bytes() const { return size() * bytes_per_tile; }

  /// Whether it has never had more than a few thousand tiles.
  [[nodiscard]] bool is_small() const { return chunks_.size() <= 1; }

  /// Drops all tiles. The memory of the first few thousand is kept for the next ones.
  void clear();

  /// Leaves so much of the budget to something else. Throws MemoryError if it is not there.
  void set_memory_aside(std::uint64_t bytes) {
    set_aside_ = bytes;
    require_room(0);
  }

  /// Null if there is none.
  [[nodiscard]] Tile* find(Cell position) const;

  [[nodiscard]] bool is_missing(const Tile* neighbour) const { return neighbour == nothing(); }

  /// An empty tile where there is none. Throws MemoryError, or Error beyond the reach.
  Tile& create(Cell position, unsigned owner);

  void release(Tile& tile);
  void set_owner(Tile& tile, unsigned owner);

 private:
  struct PositionHash {
    // Each 2x2 of tiles gets four buckets in a row, so finding neighbours takes fewer cache misses.
    std::size_t operator()(Cell position) const {
      const auto x = static_cast<std::uint64_t>(position.x);
      const auto y = static_cast<std::uint64_t>(position.y);
      return mix_bits(x / 2 * 0x9e3779b97f4a7c15 + y / 2) + x % 2 + y % 2 * 2;
    }
    std::size_t operator()(const Tile* tile) const { return (*this)(tile->position); }
  };

  struct SamePosition {
    using is_transparent = void;

    bool operator()(const Tile* tile, Cell position) const { return tile->position == position; }
    bool operator()(const Tile* a, const Tile* b) const { return a == b; }
  };

  static constexpr std::size_t run = 32;

  /// On the heap, so that a small pattern costs no call to the system.
  struct FirstTiles {
    Tile nothing;
    std::array<Tile, run> tiles;
  };

  [[nodiscard]] Tile* nothing() const { return &first_->nothing; }
  void require_room(std::uint64_t more) const;
  Tile* allocate(unsigned owner);
  void link(Tile& tile, int phase, Beside side, Tile* neighbour) const;

  std::uint64_t memory_;
  std::uint64_t set_aside_ = 0;
  std::unique_ptr<FirstTiles> first_ = std::make_unique<FirstTiles>();
  tsl::robin_set<Tile*, PositionHash, SamePosition, std::allocator<Tile*>, true> index_;
  std::vector<Pages> chunks_;
  std::size_t chunks_in_use_ = 0;
  std::span<Tile> unused_ = first_->tiles;  // The rest of the last of those.
  std::vector<std::vector<Tile*>> spares_;  // By owner.
};

/// Neither phase holds a cell, and no neighbour has one on the border that the tile reads.
bool is_deserted(const Tile& tile);

}  // namespace swarlife
