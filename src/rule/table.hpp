#pragma once

#include <array>
#include <bitset>

#include "swarlife/rule.hpp"

namespace swarlife {

/// The next state of the centre cell for each 3x3 neighbourhood, indexed as in Rule::next.
using Table = std::bitset<512>;

/// The bit of a neighbourhood index that holds the cell at (dx, dy) from the centre.
constexpr unsigned neighbour_bit(int dx, int dy) { return 1U << (4 - dx - 3 * dy); }

constexpr unsigned centre_bit = neighbour_bit(0, 0);

Table life_table();

/// The tables that engines apply from even and from odd generations. Both keep empty space empty:
/// under B0 the stored cells are those that differ from the background, as in Golly.
std::array<Table, 2> stepping_tables(const Rule& rule);

}  // namespace swarlife
