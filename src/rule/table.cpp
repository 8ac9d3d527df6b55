#include "rule/table.hpp"

#include <bit>

#include "rule/definition.hpp"

namespace swarlife {

unsigned oriented_neighbourhood(unsigned index, Orientation orientation) {
  unsigned turned = 0;
  for (; index != 0; index &= index - 1) {
    const int place = 8 - std::countr_zero(index);
    const Cell cell = oriented(Cell{place % 3 - 1, place / 3 - 1}, orientation);
    turned |= neighbour_bit(static_cast<int>(cell.x), static_cast<int>(cell.y));
  }
  return turned;
}

unsigned turned_hexagon(unsigned index, int sixths, bool is_mirrored) {
  unsigned turned = index & centre_bit;
  for (int i = 0; i < 6; ++i) {
    if ((index & hexagon_ring[i]) != 0)
      turned |= hexagon_ring[(sixths + (is_mirrored ? 6 - i : i)) % 6];
  }
  return turned;
}

Table transposed(const Table& table) {
  return table_where(
      [&](unsigned index) { return table[oriented_neighbourhood(index, Orientation::swap_xy)]; });
}

Table table_of(const Rule& rule) {
  return table_where([&](unsigned index) { return rule.next(index); });
}

Table life_table() {
  return table_where([](unsigned index) {
    const int neighbours = std::popcount(index & ~centre_bit);
    return neighbours == 3 || (neighbours == 2 && (index & centre_bit) != 0);
  });
}

std::array<Table, 2> stepping_tables(const Rule& rule) {
  constexpr unsigned all_alive = 511;
  std::array<Table, 2> tables;
  for (unsigned index = 0; index <= all_alive; ++index) {
    if (!rule.next(0)) {
      tables[0][index] = tables[1][index] = rule.next(index);
    } else if (rule.next(all_alive)) {
      tables[0][index] = tables[1][index] = !rule.next(index ^ all_alive);
    } else {
      tables[0][index] = !rule.next(index);
      tables[1][index] = rule.next(index ^ all_alive);
    }
  }
  if (const Table* second = RuleAccess::second_table(rule)) tables[1] = *second;
  return tables;
}

}  // namespace swarlife
