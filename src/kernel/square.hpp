#pragma once

// The cells that the quick and hash engines hand to the kernel.

#include <array>
#include <cstdint>

#include "pattern/tree.hpp"

namespace swarlife {

constexpr int square_side = 32;

/// 32x32 cells as four vectors of eight rows. Row r is lane r/4 of vector r%4, so the rows above
/// and below a vector are simply the vectors beside it, and only the ends need a shuffle.
struct alignas(64) Square {
  std::array<std::uint32_t, square_side> words{};

  /// Bit x is the cell in column x.
  constexpr std::uint32_t& row(int y) { return words[y % 4 * 8 + y / 4]; }
  [[nodiscard]] constexpr std::uint32_t row(int y) const { return words[y % 4 * 8 + y / 4]; }

  /// From the top down.
  [[nodiscard]] constexpr std::array<std::uint32_t, square_side> rows() const {
    std::array<std::uint32_t, square_side> rows;
    for (int y = 0; y < square_side; ++y) rows[y] = row(y);
    return rows;
  }

  [[nodiscard]] constexpr bool holds(std::int64_t x, std::int64_t y) const {
    return (row(static_cast<int>(y)) >> x & 1) != 0;
  }

  [[nodiscard]] std::uint32_t used_columns() const {
    std::uint32_t columns = 0;
    for (const std::uint32_t row : words) columns |= row;
    return columns;
  }
  [[nodiscard]] bool empty() const { return used_columns() == 0; }
};

// A tile owns 28x28 cells and is stepped two generations a visit. As in QuickLife the two copies
// of its cells are staggered, so that a step needs three neighbours rather than eight:
//
//   phase 0 holds rows and columns 0..27 of its square. With strips 4 wide from the tiles east,
//           south and south-east, they give cells 2..29 two generations on, which are
//   phase 1, held in rows and columns 4..31 of its square. With strips from the tiles west, north
//           and north-west, they give phase 0 again.
constexpr int tile_side = 28;
constexpr int tile_border = square_side - tile_side;

/// Where a tile's own rows and columns begin in its square.
constexpr int first_own_line(int phase) { return phase * tile_border; }

/// The four columns of a phase that the tile across reads.
constexpr std::uint32_t border_bits(int phase) { return phase == 0 ? 0x0000000f : 0xf0000000; }

/// The three tiles that a step from one phase reads: across is east or west, along is south or
/// north. The same three read its result.
enum Beside : std::uint8_t { across, along, diagonal };
inline constexpr std::array all_beside{Beside::across, Beside::along, Beside::diagonal};

/// Which parts of one phase of a tile have changed. Each band of four rows has four bits: one for
/// the four columns that the next tile reads, and three for the rest.
class Changes {
 public:
  Changes() = default;
  constexpr explicit Changes(std::uint32_t patches) : patches_(patches) {}

  /// The change of `bits` in row y of the square.
  static constexpr Changes in_row(int y, std::uint32_t bits, int phase) {
    const bool at_border = (bits & border_bits(phase)) != 0;
    const std::uint32_t band = at_border ? 0xf : 0x6;
    return Changes(bits == 0 ? 0 : band << (y / 4 * 4));
  }

  /// The parts of `phase` that the tile on one side reads.
  static constexpr Changes seen_from(Beside side, int phase) {
    const std::uint32_t columns = phase == 0 ? 0x11111111 : 0x88888888;
    const std::uint32_t rows = phase == 0 ? 0x0000000f : 0xf0000000;
    return Changes((side == Beside::along ? ~0U : columns) & (side == Beside::across ? ~0U : rows));
  }

  [[nodiscard]] constexpr bool any() const { return patches_ != 0; }
  [[nodiscard]] constexpr bool touch(Changes other) const {
    return (patches_ & other.patches_) != 0;
  }
  constexpr Changes& operator|=(Changes other) {
    patches_ |= other.patches_;
    return *this;
  }

 private:
  std::uint32_t patches_ = 0;
};

/// The part of a tile that the kernel knows. A missing neighbour is a shared empty tile.
struct TileCells {
  std::array<Square, 2> phases;
  std::array<std::array<TileCells*, 3>, 2> neighbours{};  // By phase and Beside.
};

/// The centre of four blocks (NW, NE, SW, SE), some generations on.
struct CentreJob {
  std::array<const Block*, 4> blocks;
  Block centre;
};

}  // namespace swarlife
