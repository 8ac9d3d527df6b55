#include "engine/ships/sighting.hpp"

#include <bit>

namespace swarlife::inline flight {
namespace {

void flip(Tile& tile, const Piece& piece) {
  int y = piece.y;
  for (std::uint64_t cells = piece.cells; cells != 0; cells >>= 8) {
    tile.phases[0].row(y++) ^= static_cast<std::uint32_t>(cells & 0xff) << piece.x;
  }
}

bool holds(const Tile& tile, const Piece& piece) {
  std::uint64_t missing = 0;
  int y = piece.y;
  for (std::uint64_t cells = piece.cells; cells != 0; cells >>= 8) {
    missing |= cells & ~(tile.phases[0].row(y++) >> piece.x);
  }
  return (missing & 0xff) == 0;
}

}  // namespace

// Floods from the centre to every cell within two of one already reached.
std::optional<Ship> ship_around(const KnownShips& known, const Surroundings& rows, Cell centre,
                                std::int64_t generation) {
  constexpr int pad = 2;
  std::array<std::uint32_t, 2 * (sight + pad) + 1> padded{};
  std::uint32_t* const part = &padded[pad];
  std::uint32_t columns = part[sight] = 1U << sight;
  int top = sight;
  int bottom = sight;
  for (bool grew = true; grew;) {
    grew = false;
    for (int y = top - 2; y <= std::min(bottom + 2, 2 * sight); ++y) {
      std::uint32_t near = part[y - 2] | part[y - 1] | part[y] | part[y + 1] | part[y + 2];
      near |= near << 1 | near >> 1;
      near |= near << 1 | near >> 1;
      const std::uint32_t fresh = near & rows[y] & ~part[y];
      if (fresh == 0) continue;
      part[y] |= fresh;
      columns |= fresh;
      top = std::min(top, y);
      bottom = std::max(bottom, y);
      grew = true;
    }
    if (bottom - top >= 7 || columns >> std::countr_zero(columns) >= 1U << 7) return std::nullopt;
  }
  const int left = std::countr_zero(columns);
  std::uint64_t cells = 0;
  for (int y = bottom; y >= top; --y) cells = cells << 8 | part[y] >> left;
  return known.recognise(cells, {centre.x - sight + left, centre.y - sight + top}, generation);
}

Surroundings Lifter::surroundings_of(const Tile& tile, int x, int y) const {
  const auto square_at = [&](int right, int down) {
    if (right == 0 && down == 0) return &tile;
    return static_cast<const Tile*>(tiles_.find({tile.position.x + right, tile.position.y + down}));
  };
  return surroundings_in<tile_side>(
      x, y, square_at, [](const Tile& each, int row) { return each.phases[0].row(row); });
}

void Lifter::lift(Tile& tile, const Piece& piece) {
  lifted_.push_back({&tile, piece});
  flip(tile, piece);
}

bool Lifter::lift(const Ship& ship, std::int64_t generation) {
  const std::size_t before = lifted_.size();
  bool is_whole = true;
  bool is_in_the_open = false;
  for_each_piece<tile_side>(ship, generation, [&](const Piece& piece) {
    Tile* tile = tiles_.find(piece.square);
    is_whole = is_whole && tile != nullptr && holds(*tile, piece);
    if (!is_whole) return;
    is_in_the_open = is_in_the_open || tile->claim == Tile::Claim::open;
    lift(*tile, piece);
  });
  if (is_whole && is_in_the_open) return true;
  put_back(before);
  return false;
}

bool Lifter::lift_all_in(Tile& tile, std::int64_t generation, std::vector<Ship>& found) {
  const std::size_t lifted_before = lifted_.size();
  const std::size_t found_before = found.size();
  const Square& square = tile.phases[0];
  for (int y = 0; !square.empty();) {
    while (square.row(y) == 0) ++y;
    const int x = std::countr_zero(square.row(y));
    const Cell cell{tile.corner(0).x + x, tile.corner(0).y + y};
    const std::optional<Ship> ship =
        ship_around(known_, surroundings_of(tile, x, y), cell, generation);
    if (!ship) {
      put_back(lifted_before);
      found.resize(found_before);
      return false;
    }
    found.push_back(*ship);
    for_each_piece<tile_side>(*ship, generation, [&](const Piece& piece) {
      lift(piece.square == tile.position ? tile : *tiles_.find(piece.square), piece);
    });
  }
  return true;
}

bool Lifter::holds_only_ships(Tile& tile) {
  const Moment moment(*this);
  unused_.clear();
  return lift_all_in(tile, 0, unused_);
}

void Lifter::put_back(std::size_t kept) {
  for (; lifted_.size() > kept; lifted_.pop_back())
    flip(*lifted_.back().tile, lifted_.back().piece);
}

}  // namespace swarlife::inline flight
