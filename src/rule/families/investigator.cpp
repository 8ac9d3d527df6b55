// Investigator: a two-state rule among 19 kinds of fixed or blinking cells that kill, give birth or
// pass for alive. The states and their colours are those that Golly's Help describes.

#include <array>
#include <initializer_list>

#include "rule/families/families.hpp"
#include "rule/tables/transition.hpp"
#include "swarlife/error.hpp"

namespace swarlife::investigator {
namespace {

constexpr std::uint32_t set_of(std::initializer_list<int> states) {
  std::uint32_t set = 0;
  for (const int state : states) set |= 1U << state;
  return set;
}

constexpr std::uint32_t always_alive = set_of({1, 2, 4, 6, 8, 10, 12, 15, 16});
// For a cell in state 0, and for one in state 1.
constexpr std::array counted{always_alive | set_of({17, 19}), always_alive | set_of({18, 20})};
constexpr std::array flipping{set_of({8, 9, 12, 13, 14}), set_of({2, 3, 6, 7, 14, 16})};
constexpr std::uint32_t catalysts = set_of({15, 16});

constexpr std::array<std::uint8_t, 21> next_of_fixed{0,  1,  2,  3,  4,  5,  7,  6,  8,  9, 11,
                                                     10, 13, 12, 14, 15, 16, 17, 18, 20, 19};

constexpr std::array<Colour, 21> colours{
    {{0, 0, 0},       {0, 236, 91},    {0, 192, 255},   {254, 0, 0},   {254, 254, 254},
     {75, 75, 75},    {239, 41, 254},  {102, 0, 116},   {254, 254, 0}, {200, 160, 0},
     {0, 160, 60},    {0, 80, 30},     {254, 150, 0},   {170, 85, 0},  {30, 50, 254},
     {192, 192, 192}, {128, 128, 128}, {254, 170, 200}, {139, 0, 100}, {90, 170, 170},
     {0, 100, 100}}};

// A summary is a Table's index, these flags, and above them the cell's own state.
constexpr Transition::Summary is_flipped = 1 << 9;
constexpr Transition::Summary has_catalyst = 1 << 10;
constexpr Transition::Summary has_live_neighbour = 1 << 11;
constexpr int state_shift = 12;

Transition::Summary with_cell(Transition::Summary summary, Offset cell, int state) {
  if (cell == Offset{}) return state << state_shift | (state == 1 ? centre_bit : 0);
  const auto self = summary >> state_shift;
  if (self > 1 || (summary & is_flipped) != 0) return summary;
  if ((flipping[self] >> state & 1) != 0) return self << state_shift | is_flipped;
  if ((counted[self] >> state & 1) != 0) summary |= neighbour_bit(cell.dx, cell.dy);
  if (self == 0 && state == 1) summary |= has_live_neighbour;
  if (self == 0 && (catalysts >> state & 1) != 0) summary |= has_catalyst;
  return summary;
}

int next_state(Transition::Summary summary, const Table& table) {
  const auto self = static_cast<int>(summary >> state_shift);
  if (self > 1) return next_of_fixed[self];
  if ((summary & is_flipped) != 0) return 1 - self;
  if ((summary & (has_catalyst | has_live_neighbour)) == has_catalyst) return 0;
  return table[summary % table.size()] ? 1 : 0;
}

}  // namespace
}  // namespace swarlife::investigator

namespace swarlife {

Rule investigator_rule(const SpelledTable& base) {
  const Rule plain = two_state_rule(base);
  if (base.text.starts_with('W')) throw Error("Investigator does not go on a W rule");
  if (plain.alternates()) throw Error("Investigator takes B0 only with the highest S");
  return rule_of_transition(
      {.name = (base.text == Rule().text() ? "Life" : base.text) + "Investigator",
       .states = static_cast<int>(investigator::colours.size()),
       .isotropic = plain.is_isotropic() && base.cell_shape() == CellShape::square,
       .colours = {investigator::colours.begin(), investigator::colours.end()},
       .hex_isotropic = plain.is_hex_isotropic(),
       .cell_shape = base.cell_shape(),
       .is_known_to_golly = base.is_known_to_golly},
      {offsets_within(
           1,
           [&](Offset cell) { return (base.neighbours & neighbour_bit(cell.dx, cell.dy)) != 0; }),
       investigator::with_cell, [table = stepping_tables(plain)[0]](Transition::Summary all) {
         return investigator::next_state(all, table);
       }});
}

}  // namespace swarlife
