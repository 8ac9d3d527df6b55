#include "engine/quick/tile_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <new>

#include "swarlife/error.hpp"

namespace swarlife {

Tile* TileMap::find(Cell position) const {
  const auto found = index_.find(position);
  return found == index_.end() ? nullptr : *found;
}

void TileMap::clear() {
  // Walking the index takes time for each bucket, so one that has grown far too large goes.
  if (!is_small() || index_.bucket_count() > 64 + 8 * size()) {
    decltype(index_)().swap(index_);
  } else {
    index_.clear();
  }
  spares_.resize(is_small() ? 1 : 0);
  for (std::vector<Tile*>& spares : spares_) spares.clear();
  if (!is_small()) chunks_.resize(1);
  chunks_in_use_ = 0;
  set_aside_ = 0;
  unused_ = first_->tiles;
}

// Each thread reuses its own tiles and gets new ones in runs. Where tiles of two threads lie side
// by side, each processor prefetches the other's.
Tile* TileMap::allocate(unsigned owner) {
  if (spares_.size() <= owner) spares_.resize(owner + 1);
  std::vector<Tile*>& own = spares_[owner];
  for (std::vector<Tile*>& other : spares_) {
    if (!own.empty() || other.size() < 4 * run) continue;
    own.assign(other.end() - run, other.end());
    other.resize(other.size() - run);
  }
  if (own.empty()) {
    if (unused_.size() < run) {
      // A small pattern does not pay for clearing a huge page.
      const std::size_t bytes = chunks_in_use_ < 2 ? 768 << 10 : 6 << 20;
      if (chunks_in_use_ == chunks_.size()) chunks_.emplace_back(bytes);
      unused_ = {chunks_[chunks_in_use_++].as<Tile>(), bytes / sizeof(Tile)};
    }
    own.resize(run);
    for (std::size_t i = 0; i < run; ++i) own[run - 1 - i] = &unused_[i];
    unused_ = unused_.subspan(run);
  }
  Tile* tile = own.back();
  own.pop_back();
  return tile;
}

void TileMap::link(Tile& tile, int phase, Beside side, Tile* neighbour) const {
  tile.neighbours[phase][side] = neighbour;
  tile.owner_beside[phase][side] = neighbour->owner;
  Changes needs_care;
  for (const Beside each : all_beside) {
    if (is_missing(tile.beside(phase, each)) || tile.owner_beside[phase][each] != tile.owner) {
      needs_care |= Changes::seen_from(each, 1 - phase);
    }
  }
  tile.needs_care[phase] = needs_care;
}

void TileMap::require_room(std::uint64_t more) const {
  if (bytes() + set_aside_ + more > memory_) {
    throw MemoryError(fmt::format("the pattern has outgrown the memory budget of {}",
                                  format_bytes(static_cast<double>(memory_))));
  }
}

Tile& TileMap::create(Cell position, unsigned owner) {
  constexpr std::int64_t reach = (std::int64_t{1} << reach_bits) / tile_side;
  if (std::abs(position.x) > reach || std::abs(position.y) > reach) {
    throw Error(fmt::format(
        "the pattern has spread beyond the quick engine's limit of 2^{} cells; the hash engine "
        "has no limit",
        reach_bits));
  }
  require_room(bytes_per_tile);
  Tile& tile = *new (allocate(owner)) Tile();
  tile.position = position;
  tile.owner = static_cast<std::uint16_t>(owner);
  for (auto& neighbours : tile.neighbours) neighbours.fill(nothing());
  index_.insert(&tile);
  for (const int phase : {0, 1}) {
    tile.needs_care[phase] = Changes::seen_from(across, 1 - phase);
    tile.needs_care[phase] |= Changes::seen_from(along, 1 - phase);
    for (const Beside side : all_beside) {
      if (Tile* neighbour = find(position_beside(position, phase, side))) {
        link(tile, phase, side, neighbour);
        link(*neighbour, 1 - phase, side, &tile);
      }
    }
  }
  return tile;
}

void TileMap::release(Tile& tile) {
  if (spares_.size() <= tile.owner) spares_.resize(tile.owner + 1);
  spares_[tile.owner].push_back(&tile);
  for (const int phase : {0, 1}) {
    for (const Beside side : all_beside) {
      Tile* neighbour = tile.beside(phase, side);
      if (!is_missing(neighbour)) link(*neighbour, 1 - phase, side, nothing());
    }
  }
  index_.erase(&tile);
}

void TileMap::set_owner(Tile& tile, unsigned owner) {
  if (tile.owner == owner) return;
  tile.owner = static_cast<std::uint16_t>(owner);
  for (const int phase : {0, 1}) {
    for (const Beside side : all_beside) {
      Tile* neighbour = tile.beside(phase, side);
      if (is_missing(neighbour)) continue;
      link(tile, phase, side, neighbour);
      link(*neighbour, 1 - phase, side, &tile);
    }
  }
}

bool is_deserted(const Tile& tile) {
  if (!tile.phases[0].empty() || !tile.phases[1].empty()) return false;
  for (const int phase : {0, 1}) {
    const std::uint32_t border_columns = border_bits(phase);
    std::uint32_t cells = tile.beside(phase, across)->phases[phase].used_columns() & border_columns;
    for (int y = phase * tile_side; y < phase * tile_side + tile_border; ++y) {
      cells |= tile.beside(phase, along)->phases[phase].row(y);
      cells |= tile.beside(phase, diagonal)->phases[phase].row(y) & border_columns;
    }
    if (cells != 0) return false;
  }
  return true;
}

}  // namespace swarlife
