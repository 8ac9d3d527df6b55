#include "engine/ships/launch.hpp"

#include <tsl/robin_map.h>

#include <bit>

#include "engine/ships/sighting.hpp"
#include "pattern/access.hpp"

namespace swarlife::inline flight {
namespace {

/// The ship, if the block holds one and nothing else.
std::optional<Ship> only_ship_in(const Block& block, Cell corner, const KnownShips& known) {
  unsigned columns = 0;
  unsigned rows = 0;
  for (int y = 0; y < block_side; ++y) {
    columns |= block[y];
    rows |= (block[y] != 0 ? 1U : 0U) << y;
  }
  const int left = std::countr_zero(columns);
  const int top = std::countr_zero(rows);
  if (columns >> left > 0xff || rows >> top > 0xff) return std::nullopt;
  std::uint64_t cells = 0;
  for (int y = static_cast<int>(std::bit_width(rows)) - 1; y >= top; --y) {
    cells = cells << 8 | block[y] >> left;
  }
  return known.recognise(cells, {corner.x + left, corner.y + top}, 0);
}

/// Blocks that hold parts of ships, or several, or something else.
class Leftovers {
 public:
  void add(Cell corner, const Block& block) {
    // The blocks' own grid need not pass through (0, 0).
    if (blocks_.empty()) origin_ = corner;
    const Cell square{(corner.x - origin_.x) / block_side, (corner.y - origin_.y) / block_side};
    index_.insert({square, blocks_.size()});
    blocks_.push_back({square, block});
  }

  /// Each block is searched until something in it is no ship; then it goes into the tiles.
  void sort_out(const KnownShips& known, std::vector<Ship>& ships, TileGrid& tiles) {
    for (auto& [square, block] : blocks_) {
      for (int y = 0; y < block_side;) {
        if (block[y] == 0) {
          ++y;
          continue;
        }
        const int x = std::countr_zero(block[y]);
        std::optional<Ship> ship =
            ship_around(known, surroundings_of(square, x, y),
                        {square.x * block_side + x, square.y * block_side + y}, 0);
        if (!ship) break;
        erase(*ship);
        ship->place = {ship->place.x + origin_.x, ship->place.y + origin_.y};
        ships.push_back(*ship);
      }
    }
    for (const auto& [square, block] : blocks_) {
      if (is_all_zero(block)) continue;
      tiles.change_cells({origin_.x + square.x * block_side, origin_.y + square.y * block_side},
                         block, true);
    }
    blocks_.clear();
    index_.clear();
  }

  [[nodiscard]] std::size_t size() const { return blocks_.size(); }

 private:
  Block* find(Cell square) {
    const auto found = index_.find(square);
    return found == index_.end() ? nullptr : &blocks_[found->second].second;
  }

  Surroundings surroundings_of(Cell square, int x, int y) {
    return surroundings_in<block_side>(
        x, y,
        [&](int right, int down) {
          return find({square.x + right, square.y + down});
        },
        [](const Block& block, int row) { return block[row]; });
  }

  void erase(const Ship& ship) {
    for_each_piece<block_side>(ship, 0,
                               [&](const Piece& piece) { flip(*find(piece.square), piece); });
  }

  Cell origin_;
  std::vector<std::pair<Cell, Block>> blocks_;
  tsl::robin_map<Cell, std::size_t, PositionHash> index_;
};

}  // namespace

bool are_many_ships(TileGrid& tiles, const KnownShips& known) {
  constexpr std::size_t sample = 64;
  Lifter lifter(tiles.tiles(), known);
  const std::span<Tile* const> awake = tiles.awake();
  const std::size_t stride = 1 + tiles.scheduled_count() / sample;
  std::size_t seen = 0;
  int with_cells = 0;
  int with_ships = 0;
  for (Tile* tile : awake) {
    if (!tiles.is_scheduled(*tile) || seen++ % stride != 0 || tile->phases[0].empty()) continue;
    ++with_cells;
    with_ships += lifter.holds_only_ships(*tile) ? 1 : 0;
  }
  return 3 * with_ships > with_cells;
}

std::vector<Ship> load_all_but_ships(const Pattern& pattern, const BigInt& x, const BigInt& y,
                                     const KnownShips& known, TileGrid& tiles,
                                     std::uint64_t memory) {
  constexpr double bytes_per_ship = 260;  // Its record, its lanes, and its place in this list.
  // Blocks come in Z order, so few ships lie across two batches. Those go into the tiles.
  constexpr std::size_t batch = 2048;
  std::vector<Ship> ships;
  Leftovers leftovers;
  for_each_block(pattern, x, y, [&](Cell corner, const Block& block) {
    require_memory("on the ships engine, the pattern",
                   bytes_per_ship * static_cast<double>(ships.size()), memory);
    if (const std::optional<Ship> ship = only_ship_in(block, corner, known)) {
      ships.push_back(*ship);
      return;
    }
    leftovers.add(corner, block);
    if (leftovers.size() < batch) return;
    leftovers.sort_out(known, ships, tiles);
  });
  leftovers.sort_out(known, ships, tiles);
  return ships;
}

}  // namespace swarlife::inline flight
