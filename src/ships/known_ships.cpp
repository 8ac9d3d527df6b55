#include "ships/known_ships.hpp"

#include "rule/table.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// Whether the table gives what Life gives, in and around every phase.
bool flies_by(const Table& table, const Table& life, ShipKind kind) {
  for (const ShipShape& shape : ship_shapes[kind]) {
    // Two dead columns on the west, so that three bits from x on are centred on column x - 1.
    const auto row = [&](int y) { return y < 0 || y >= shape.height ? 0U : shape.row(y) << 2U; };
    for (int y = -1; y <= shape.height; ++y) {
      for (int x = 0; x < shape.width + 2; ++x) {
        unsigned neighbourhood = 0;
        for (int dy = -1; dy <= 1; ++dy) {
          const unsigned three = row(y + dy) >> x;
          neighbourhood = neighbourhood << 3 | (three & 1) << 2 | (three & 2) | (three >> 2 & 1);
        }
        if (table[neighbourhood] != life[neighbourhood]) return false;
      }
    }
  }
  return true;
}

/// The first kind of the species that has a phase of that population; otherwise ship_kinds.
constexpr int first_kind_with(int population) {
  switch (population) {
    case 5:
      return 0;
    case 9:
    case 12:
      return 4;
    case 11:
    case 15:
      return 8;
    case 13:
    case 18:
      return 12;
    default:
      return ship_kinds;
  }
}

}  // namespace

KnownShips::KnownShips(const Rule& rule) {
  const std::array<Table, 2> tables = stepping_tables(rule);
  const Table life = life_table();
  if (tables[0] != tables[1]) return;
  for (ShipKind kind = 0; kind < ship_kinds; ++kind) {
    if (tables[0] == life || flies_by(tables[0], life, kind)) kinds_ |= 1U << kind;
  }
}

std::optional<Ship> KnownShips::recognise(std::uint64_t cells, Cell corner,
                                          std::int64_t generation) const {
  const int first = first_kind_with(bits_set_in(std::array{cells}));
  if (first == ship_kinds) return std::nullopt;
  const int bit = first_used_bit(cells);
  cells >>= bit;
  for (auto kind = static_cast<ShipKind>(first); kind < first + 4; ++kind) {
    for (int phase = 0; phase < ship_period; ++phase) {
      const ShipShape& shape = ship_shapes[kind][phase];
      if (shape.cells != cells || !has(kind)) continue;
      return Ship{
          kind, {corner.x + bit % 8 - shape.x, corner.y + bit / 8 - shape.y}, generation - phase};
    }
  }
  return std::nullopt;
}

}  // namespace swarlife
