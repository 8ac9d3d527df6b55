#include "ships/ship.hpp"

namespace swarlife {
namespace {

/// The rows of phase 0 of each species, heading south-east or east, with the top row lowest.
constexpr std::array<std::uint64_t, 4> first_phases{0x07'04'02, 0x1e'11'10'09, 0x3e'21'20'11'04,
                                                    0x7e'41'40'21'0c};

/// A small patch of Life, in which the compiler flies each ship through one period.
struct Patch {
  static constexpr int side = 16;
  static constexpr int start = 4;

  std::array<std::uint32_t, side> rows{};

  constexpr void step() {
    const std::array<std::uint32_t, side> before = rows;
    for (int y = 1; y + 1 < side; ++y) {
      // Whether each cell has at least one, two, three and four live neighbours.
      std::array<std::uint32_t, 4> at_least{};
      for (const std::uint32_t neighbours :
           {before[y - 1] << 1, before[y - 1], before[y - 1] >> 1, before[y] << 1, before[y] >> 1,
            before[y + 1] << 1, before[y + 1], before[y + 1] >> 1}) {
        for (int i = 3; i > 0; --i) at_least[i] |= at_least[i - 1] & neighbours;
        at_least[0] |= neighbours;
      }
      rows[y] = (at_least[2] | (at_least[1] & before[y])) & ~at_least[3];
    }
  }

  [[nodiscard]] constexpr ShipShape shape() const {
    std::uint32_t columns = 0;
    for (const std::uint32_t row : rows) columns |= row;
    const int left = std::countr_zero(columns);
    int top = 0;
    while (rows[top] == 0) ++top;
    std::uint64_t cells = 0;
    for (int y = 0; y < 8; ++y) cells |= std::uint64_t{rows[top + y] >> left} << (8 * y);
    return {cells,
            static_cast<std::int8_t>(left - start),
            static_cast<std::int8_t>(top - start),
            static_cast<std::uint8_t>(std::bit_width(columns >> left)),
            static_cast<std::uint8_t>((std::bit_width(cells) + 7) / 8),
            static_cast<std::uint8_t>(std::popcount(cells))};
  }
};

constexpr std::uint64_t turned_clockwise(std::uint64_t cells) {
  std::uint64_t turned = 0;
  for (; cells != 0; cells &= cells - 1) {
    const int bit = std::countr_zero(cells);
    turned |= std::uint64_t{1} << (bit % 8 * 8 + 7 - bit / 8);
  }
  return turned >> first_used_bit(turned);
}

constexpr std::array<ShipShape, ship_period> phases_of(ShipKind kind) {
  std::uint64_t cells = first_phases[kind / 4];
  for (int turn = 0; turn < kind % 4; ++turn) cells = turned_clockwise(cells);
  Patch patch;
  for (int y = 0; y < 8; ++y)
    patch.rows[Patch::start + y] = (cells >> (8 * y) & 0xff) << Patch::start;
  std::array<ShipShape, ship_period> phases;
  for (ShipShape& phase : phases) {
    phase = patch.shape();
    patch.step();
  }
  return phases;
}

// A constant for each kind keeps every evaluation within the compilers' limits.
template <ShipKind Kind>
constexpr std::array<ShipShape, ship_period> phases = phases_of(Kind);

}  // namespace

constexpr std::array<std::array<ShipShape, ship_period>, ship_kinds> ship_shapes{
    phases<0>, phases<1>, phases<2>,  phases<3>,  phases<4>,  phases<5>,  phases<6>,  phases<7>,
    phases<8>, phases<9>, phases<10>, phases<11>, phases<12>, phases<13>, phases<14>, phases<15>};

}  // namespace swarlife
