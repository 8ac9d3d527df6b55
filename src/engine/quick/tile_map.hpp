#pragma once

#include <cstdint>
#include <memory>

#include "engine/quick/tile.hpp"
#include "engine/tiles/tile_store.hpp"

namespace swarlife {

/// Keeps each tile linked to its neighbours.
class TileMap : public TileStore<Tile> {
 public:
  /// Tiles lie within this many cells of (0, 0).
  static constexpr int reach_bits = 60;

  using TileStore::TileStore;

  [[nodiscard]] bool is_missing(const Tile* neighbour) const { return neighbour == nothing_.get(); }

  /// An empty tile where there is none. Throws MemoryError, or Error beyond the reach.
  Tile& create(Cell position, bool on_rim, unsigned owner);

  void release(Tile& tile);
  void set_owner(Tile& tile, unsigned owner);

 private:
  void link(Tile& tile, int phase, Beside side, Tile* neighbour) const;

  std::unique_ptr<Tile> nothing_ = std::make_unique<Tile>();
};

/// Neither phase holds a cell, and no neighbour has one on the border that the tile reads.
bool is_deserted(const Tile& tile);

}  // namespace swarlife
