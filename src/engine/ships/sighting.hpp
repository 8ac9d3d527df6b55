#pragma once

// Finding ships among the cells of tiles, which must be in phase 0.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/quick/tile_map.hpp"
#include "ships/known_ships.hpp"

namespace swarlife::inline flight {

/// A ship reaches 6 cells from any of its own, and what touches it 2 more.
constexpr int sight = 8;

/// The cells within sight of one. Bit x of row y is (x - sight, y - sight) from it.
using Surroundings = std::array<std::uint32_t, 2 * sight + 1>;

/// Those of the cell (x, y) of one square of a grid. `square_at(right, down)` points to that square
/// or one beside it, or is null; `row_of(square, y)` reads it.
template <int Side, class SquareAt, class RowOf>
Surroundings surroundings_in(int x, int y, SquareAt square_at, RowOf row_of) {
  Surroundings rows{};
  for (int down = y < sight ? -1 : 0; down <= (y + sight) / Side; ++down) {
    for (int right = x < sight ? -1 : 0; right <= (x + sight) / Side; ++right) {
      const auto* square = square_at(right, down);
      if (square == nullptr) continue;
      const int top = down * Side - y + sight;
      const int left = right * Side - x + sight;  // From -27 to 16, so the row goes 32 too far.
      for (int row = std::max(top, 0); row < std::min(top + Side, 2 * sight + 1); ++row) {
        const std::uint64_t cells = row_of(*square, row - top);
        rows[row] |= static_cast<std::uint32_t>(cells << (32 + left) >> 32);
      }
    }
  }
  return rows;
}

/// The ship that the live cell at the centre belongs to, unless anything touches it.
std::optional<Ship> ship_around(const KnownShips& known, const Surroundings& rows, Cell centre,
                                std::int64_t generation);

/// The cells of a ship that lie in one square of a grid.
struct Piece {
  Cell square;
  int x = 0;  ///< Where bit 0 of `cells` lies in it.
  int y = 0;
  std::uint64_t cells = 0;  ///< As in ShipShape.
};

inline void flip(Block& block, const Piece& piece) {
  int y = piece.y;
  for (std::uint64_t cells = piece.cells; cells != 0; cells >>= 8) {
    block[y++] ^= static_cast<std::uint16_t>((cells & 0xff) << piece.x);
  }
}

/// Visits the one to four pieces into which a grid of squares cuts a ship.
template <int Side, class Visit>
void for_each_piece(const Ship& ship, std::int64_t generation, Visit visit) {
  const Cell corner = ship.corner_at(generation);
  const std::uint64_t cells = ship.shape_at(generation).cells;
  const Cell square{floor_div(corner.x, Side), floor_div(corner.y, Side)};
  const auto x = static_cast<int>(corner.x - square.x * Side);
  const auto y = static_cast<int>(corner.y - square.y * Side);
  const int columns = std::min(Side - x, 7);
  const int rows = std::min(Side - y, 7);
  const std::uint64_t west = low_bits(columns) * 0x0101010101010101;
  const std::uint64_t north = low_bits(std::int64_t{8} * rows);
  const auto offer = [&](const Piece& piece) {
    if (piece.cells != 0) visit(piece);
  };
  offer({square, x, y, cells & west & north});
  offer({{square.x + 1, square.y}, 0, y, (cells & ~west & north) >> columns});
  offer({{square.x, square.y + 1}, x, 0, (cells & west) >> (8 * rows)});
  offer({{square.x + 1, square.y + 1}, 0, 0, (cells & ~west) >> (8 * rows + columns)});
}

/// Lifts ships out of the tiles for a moment, so that what remains shows whether there is anything
/// else. The tiles are not told, so lift them only within a Moment.
class Lifter {
 public:
  Lifter(const TileMap& tiles, const KnownShips& known) : tiles_(tiles), known_(known) {}

  /// Lifts a ship that is expected. Fails if a cell of it is missing, or none is in an open tile.
  bool lift(const Ship& ship, std::int64_t generation);

  /// If the tile holds only ships, or parts of them, lifts them and adds them to `found`.
  bool lift_all_in(Tile& tile, std::int64_t generation, std::vector<Ship>& found);

  /// The same test, with nothing lifted afterwards.
  bool holds_only_ships(Tile& tile);

  /// Puts back, however it ends, what was lifted while it lived.
  class Moment {
   public:
    explicit Moment(Lifter& lifter) : lifter_(lifter), kept_(lifter.lifted_.size()) {}
    Moment(const Moment&) = delete;
    Moment& operator=(const Moment&) = delete;
    ~Moment() { lifter_.put_back(kept_); }

   private:
    Lifter& lifter_;
    std::size_t kept_;
  };

 private:
  struct Lifted {
    Tile* tile;
    Piece piece;
  };

  [[nodiscard]] Surroundings surroundings_of(const Tile& tile, int x, int y) const;
  void lift(Tile& tile, const Piece& piece);

  /// All but the first `kept` pieces.
  void put_back(std::size_t kept);

  const TileMap& tiles_;
  const KnownShips& known_;
  std::vector<Lifted> lifted_;
  std::vector<Ship> unused_;
};

}  // namespace swarlife::inline flight
