#pragma once

// Tiles and a fleet, stepped together.
//
// At each check, every cell in the tiles is either part of an escorted ship or in a *claimed* tile.
// Until the next check, whatever is not a known ship can spread from the claimed tiles by only one
// cell a generation. So a ship that stays further from them than that, and meets no other ship,
// cannot be touched and may fly. Any other is in the tiles in good time. Ships that are about to
// meet are dealt with by claiming the tiles of one of them.

#include <tsl/robin_set.h>

#include <cstdint>
#include <span>
#include <vector>

#include "engine/quick/tile_grid.hpp"
#include "engine/ships/fleet.hpp"
#include "engine/ships/sighting.hpp"

namespace swarlife::inline flight {

class ShipsAndTiles {
 public:
  /// Generations count from here, and stay within this. So do the cells' positions at the start.
  static constexpr std::int64_t reach = std::int64_t{1} << Lanes::reach_bits;

  /// The tiles must be in phase 0. `ships` are further cells, which they do not hold.
  ShipsAndTiles(TileGrid& tiles, const KnownShips& known, const EngineSettings& settings,
                std::span<const Ship> ships);

  /// The generation of the tiles.
  [[nodiscard]] std::int64_t now() const {
    return lead_ + 2 * static_cast<std::int64_t>(tiles_.steps());
  }
  [[nodiscard]] Fleet& fleet() { return fleet_; }
  [[nodiscard]] std::uint64_t bytes() const;

  /// Makes the generation after now() safe to look at. Throws MemoryError, and can be tried again.
  void prepare();

  /// A fraction of a millisecond's work: from 2 to `most` generations, which is even. Throws too.
  void advance(std::int64_t most);

  /// Call this before a cell of the tiles is changed. Needs phase 0.
  void expect_edit(Cell cell);

  /// False once the flights have been saving less than they cost.
  [[nodiscard]] bool pays() const { return pays_; }

  /// Puts all ships into the tiles, or none if it throws. Needs phase 0, and is the last call.
  void land_all();

 private:
  /// A claim that may turn out to be needless.
  struct Review {
    Cell position;
    bool was_needless = false;
  };

  void check();
  void account_for_cells();
  void examine(Tile& tile);
  void claim(Cell position, Tile* tile);
  void review_claims();
  void attend_to_ships();
  void give_up(ShipId escorted);
  void make_room_for(const Ship& ship);
  void write(const Ship& ship, bool alive);
  void judge();

  TileGrid& tiles_;
  const EngineSettings& settings_;
  Lifter lifter_;
  Fleet fleet_;
  std::int64_t lead_;  // Of now() over the tiles' own count. It grows when calm times are skipped.
  std::vector<ShipId> escorted_;
  std::vector<Ship> sighted_;
  std::vector<Tile*> stirred_;
  tsl::robin_set<Cell, PositionHash> claims_;
  std::vector<Review> reviews_;  // All claims but those on tiles that have fallen asleep.
  std::int64_t next_check_ = 0;
  std::int64_t next_review_ = 0;
  std::int64_t next_weighing_ = 0;
  double cost_ = 0;  // These two are in visits to a tile, since the last judgement.
  double saving_ = 0;
  bool pays_ = true;
};

}  // namespace swarlife::inline flight
