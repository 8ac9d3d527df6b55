#include "engine/quick/tile_map.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "swarlife/error.hpp"

namespace swarlife {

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

Tile& TileMap::create(Cell position, bool on_rim, unsigned owner) {
  constexpr std::int64_t reach = (std::int64_t{1} << reach_bits) / tile_side;
  if (std::abs(position.x) > reach || std::abs(position.y) > reach) {
    throw Error(fmt::format(
        "the pattern has spread beyond the quick engine's limit of 2^{} cells; the hash engine "
        "has no limit",
        reach_bits));
  }
  Tile& tile = TileStore::create(position, on_rim, owner);
  tile.owner = static_cast<std::uint16_t>(owner);
  for (auto& neighbours : tile.neighbours) neighbours.fill(nothing_.get());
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
  for (const int phase : {0, 1}) {
    for (const Beside side : all_beside) {
      Tile* neighbour = tile.beside(phase, side);
      if (!is_missing(neighbour)) link(*neighbour, 1 - phase, side, nothing_.get());
    }
  }
  TileStore::release(tile, tile.owner);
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
