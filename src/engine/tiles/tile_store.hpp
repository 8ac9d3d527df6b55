#pragma once

// The sparse grid under the quick, planes and patch engines. It owns their tiles, finds them by
// position, lists those on a bounded grid's edges, and keeps to the memory budget. What a tile
// holds, and when it sleeps, is each engine's own business.

#include <tsl/robin_set.h>

#include <algorithm>
#include <cstdint>
#include <new>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "engine/tiles/tile_pool.hpp"
#include "pattern/position_hash.hpp"
#include "support/budget.hpp"

namespace swarlife {

/// A tile's share of the work lists, and of the index at the moment when that doubles.
constexpr std::uint64_t bookkeeping_per_tile = 176;

/// Where a tile is in TileStore::rim(), counting from 1.
enum class RimPlace : std::uint32_t { none };

/// A `Tile` has a `Cell position`, counted in tiles, and a `RimPlace rim_place`.
template <class Tile>
class TileStore {
 public:
  /// Each tile is followed by `tail` bytes that are its own to use.
  explicit TileStore(std::uint64_t budget, std::size_t tail = 0)
      : pool_(sizeof(Tile) + tail),
        budget_(budget),
        bytes_per_tile_(sizeof(Tile) + tail + bookkeeping_per_tile) {}
  TileStore(const TileStore&) = delete;
  TileStore& operator=(const TileStore&) = delete;
  ~TileStore() { destroy_tiles(); }

  [[nodiscard]] auto begin() const { return index_.begin(); }
  [[nodiscard]] auto end() const { return index_.end(); }
  [[nodiscard]] std::size_t size() const { return index_.size(); }
  [[nodiscard]] bool is_small() const { return pool_.is_small(); }
  [[nodiscard]] std::uint64_t bytes_per_tile() const { return bytes_per_tile_; }
  [[nodiscard]] std::uint64_t bytes() const { return size() * bytes_per_tile_; }

  /// The tiles that have cells on an edge of the grid, or beyond it.
  [[nodiscard]] const std::vector<Tile*>& rim() const { return rim_; }

  /// Null if there is none.
  [[nodiscard]] Tile* find(Cell position) const {
    const auto found = index_.find(position);
    return found == index_.end() ? nullptr : *found;
  }

  /// Row by row.
  [[nodiscard]] std::vector<const Tile*> in_order() const {
    // Each comparison of tiles themselves could miss the cache.
    std::vector<std::pair<Cell, const Tile*>> placed;
    placed.reserve(size());
    for (const Tile* tile : index_) placed.emplace_back(tile->position, tile);
    std::sort(placed.begin(), placed.end(), [](const auto& a, const auto& b) {
      return a.first.y != b.first.y ? a.first.y < b.first.y : a.first.x < b.first.x;
    });
    std::vector<const Tile*> tiles(size());
    std::transform(placed.begin(), placed.end(), tiles.begin(),
                   [](const auto& each) { return each.second; });
    return tiles;
  }

  /// Leaves so much of the budget to something else. Throws MemoryError if it is not there.
  void set_memory_aside(std::uint64_t amount) {
    require_room(bytes() + amount, budget_);
    set_aside_ = amount;
  }

  /// An empty tile where there is none. Throws MemoryError.
  Tile& create(Cell position, bool on_rim, unsigned owner = 0) {
    require_room(bytes() + set_aside_ + bytes_per_tile_, budget_);
    Tile& tile = *new (pool_.take(owner)) Tile();
    tile.position = position;
    if (on_rim && rim_.size() == rim_.capacity()) rim_.reserve(2 * rim_.size() + 8);
    index_.insert(&tile);
    if (on_rim) {
      rim_.push_back(&tile);
      tile.rim_place = static_cast<RimPlace>(rim_.size());
    }
    return tile;
  }

  void release(Tile& tile, unsigned owner = 0) {
    pool_.give_back(&tile, owner);
    if (tile.rim_place != RimPlace::none) {
      rim_.back()->rim_place = tile.rim_place;
      rim_[static_cast<std::size_t>(tile.rim_place) - 1] = rim_.back();
      rim_.pop_back();
    }
    index_.erase(&tile);
    tile.~Tile();
  }

  /// Drops all tiles, and sets no memory aside.
  void clear() {
    destroy_tiles();
    // Walking the index takes time for each bucket, so one that has grown far too large goes.
    if (!is_small() || index_.bucket_count() > 64 + 8 * size()) {
      decltype(index_)().swap(index_);
    } else {
      index_.clear();
    }
    rim_.clear();
    pool_.clear();
    set_aside_ = 0;
  }

 private:
  struct TileHash : PositionHash {
    using PositionHash::operator();
    std::size_t operator()(const Tile* tile) const { return (*this)(tile->position); }
  };

  struct SamePosition {
    using is_transparent = void;

    bool operator()(const Tile* tile, Cell position) const { return tile->position == position; }
    bool operator()(const Tile* a, const Tile* b) const { return a == b; }
  };

  void destroy_tiles() {
    if constexpr (!std::is_trivially_destructible_v<Tile>) {
      for (Tile* tile : index_) tile->~Tile();
    }
  }

  TilePool pool_;
  tsl::robin_set<Tile*, TileHash, SamePosition, std::allocator<Tile*>, true> index_;
  std::vector<Tile*> rim_;
  std::uint64_t budget_;
  std::uint64_t bytes_per_tile_;
  std::uint64_t set_aside_ = 0;
};

/// Of tiles that are in order, hands `visit` those of each row from `first` to `last`.
template <class Tile, class Visit>
void for_each_row_of_tiles(const std::vector<const Tile*>& tiles, std::int64_t first,
                           std::int64_t last, const Visit& visit) {
  const auto above = [](std::int64_t row) {
    return [row](const Tile* tile) { return tile->position.y < row; };
  };
  auto start = std::partition_point(tiles.begin(), tiles.end(), above(first));
  while (start != tiles.end() && (*start)->position.y <= last) {
    const auto end = std::find_if_not(start, tiles.end(), above((*start)->position.y + 1));
    visit(std::span(start, end));
    start = end;
  }
}

}  // namespace swarlife
