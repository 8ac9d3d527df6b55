#pragma once

#include <array>
#include <bitset>

#include "swarlife/geometry.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {

/// The next state of the centre cell for each 3x3 neighbourhood, indexed as in Rule::next.
using Table = std::bitset<512>;

/// The table of `lives`, which takes an index.
template <class Lives>
Table table_where(const Lives& lives) {
  Table table;
  for (unsigned index = 0; index < table.size(); ++index) table[index] = lives(index);
  return table;
}

/// The bit of a neighbourhood index that holds the cell at (dx, dy) from the centre.
constexpr unsigned neighbour_bit(int dx, int dy) { return 1U << (4 - dx - 3 * dy); }

constexpr unsigned centre_bit = neighbour_bit(0, 0);

constexpr unsigned moore_neighbours = 511 & ~centre_bit;
constexpr unsigned hexagonal_neighbours =
    moore_neighbours & ~neighbour_bit(1, -1) & ~neighbour_bit(-1, 1);
constexpr unsigned tripod_neighbours =
    neighbour_bit(0, -1) | neighbour_bit(-1, 0) | neighbour_bit(1, 1);
constexpr unsigned von_neumann_neighbours =
    neighbour_bit(0, -1) | neighbour_bit(-1, 0) | neighbour_bit(1, 0) | neighbour_bit(0, 1);

/// The neighbours of a hexagon, clockwise from N.
inline constexpr std::array hexagon_ring{neighbour_bit(0, -1), neighbour_bit(1, 0),
                                         neighbour_bit(1, 1),  neighbour_bit(0, 1),
                                         neighbour_bit(-1, 0), neighbour_bit(-1, -1)};

/// The index of a hexagonal neighbourhood, mirrored or not and then turned by sixths.
unsigned turned_hexagon(unsigned index, int sixths, bool is_mirrored);

/// The index of the same neighbourhood, turned or mirrored.
unsigned oriented_neighbourhood(unsigned index, Orientation orientation);

/// The same rule with rows and columns exchanged.
Table transposed(const Table& table);

/// What Rule::next gives.
Table table_of(const Rule& rule);

Table life_table();

/// The tables that engines apply from even and from odd generations. Both keep empty space empty:
/// under B0 the stored cells are those that differ from the background, as in Golly.
std::array<Table, 2> stepping_tables(const Rule& rule);

}  // namespace swarlife
