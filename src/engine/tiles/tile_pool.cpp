#include "engine/tiles/tile_pool.hpp"

namespace swarlife {

TilePool::TilePool(std::size_t tile_bytes)
    : lines_per_tile_((tile_bytes + sizeof(Line) - 1) / sizeof(Line)),
      first_run_(new Line[run * lines_per_tile_]) {
  clear();
}

void TilePool::clear() {
  spares_.resize(is_small() ? 1 : 0);
  for (std::vector<void*>& spares : spares_) spares.clear();
  if (!is_small()) chunks_.resize(1);
  chunks_in_use_ = 0;
  unused_ = {first_run_.get(), run * lines_per_tile_};
}

// Each thread reuses its own tiles and gets new ones in runs. Where tiles of two threads lie side
// by side, each processor prefetches the other's.
void* TilePool::take(unsigned owner) {
  if (spares_.size() <= owner) spares_.resize(owner + 1);
  std::vector<void*>& own = spares_[owner];
  for (std::vector<void*>& other : spares_) {
    if (!own.empty() || other.size() < 4 * run) continue;
    own.assign(other.end() - run, other.end());
    other.resize(other.size() - run);
  }
  if (own.empty()) {
    if (unused_.size() < run * lines_per_tile_) {
      // A small pattern does not pay for clearing a huge page.
      const std::size_t bytes = chunks_in_use_ < 2 ? 768 << 10 : 6 << 20;
      if (chunks_in_use_ == chunks_.size()) chunks_.emplace_back(bytes);
      unused_ = {chunks_[chunks_in_use_++].as<Line>(), bytes / sizeof(Line)};
    }
    own.resize(run);
    for (std::size_t i = 0; i < run; ++i) own[run - 1 - i] = &unused_[i * lines_per_tile_];
    unused_ = unused_.subspan(run * lines_per_tile_);
  }
  void* tile = own.back();
  own.pop_back();
  return tile;
}

void TilePool::give_back(void* tile, unsigned owner) {
  if (spares_.size() <= owner) spares_.resize(owner + 1);
  spares_[owner].push_back(tile);
}

}  // namespace swarlife
