// John von Neumann's 29 states, Renato Nobili's crossings and Tim Hutton's simpler construction,
// numbered as in Golly. Where the descriptions are silent, they follow what bgolly does.
//
//   0         ground          9 to 12   ordinary arrows E N W S   17 to 20  special arrows
//   1 to 8    being built     13 to 16  the same, excited         21 to 24  the same, excited
//   25 to 28  confluent: + 1 if just fired, + 2 if it emits       29 to 31  crossings that emit

#include <array>
#include <bit>

#include "rule/families/families.hpp"
#include "rule/tables/transition.hpp"
#include "support/text.hpp"

namespace swarlife::jvn {
namespace {

enum class Variant { von_neumann, nobili, hutton };

constexpr int ordinary_arrow = 9;
constexpr int special_arrow = 17;
constexpr int excited = 4;
constexpr int confluent = 25;
constexpr int crossing = 29;

constexpr bool is_arrow(int state) { return state >= ordinary_arrow && state < confluent; }
constexpr bool is_special(int arrow) { return arrow >= special_arrow; }
constexpr bool is_excited(int arrow) { return ((arrow - ordinary_arrow) & excited) != 0; }
constexpr int direction_of(int arrow) { return (arrow - ordinary_arrow) % 4; }
constexpr int quiet(int arrow) { return is_excited(arrow) ? arrow - excited : arrow; }

/// E is 0, and each step turns left.
constexpr int direction_to(Offset cell) { return cell.dy == 0 ? 1 - cell.dx : 2 + cell.dy; }

/// 1 is horizontal and 2 vertical, as in the states of a crossing.
constexpr unsigned axis_of(int direction) { return 1U << direction % 2; }

/// What a cell needs to know of its neighbours. An input is an arrow that points at it, and an
/// output any other arrow. Each kind of cell fills in only its own fields, which keeps them few.
struct Around {
  std::uint64_t state : 5;
  std::uint64_t excited_ordinary : 1;  ///< Among the inputs.
  std::uint64_t excited_special : 1;
  std::uint64_t source : 3;  ///< 1 + the direction of the first excited input.
  // Of an arrow. Its front is the neighbour that it points at.
  std::uint64_t front : 5;
  std::uint64_t has_ordinary_input : 1;
  std::uint64_t is_driven : 1;  ///< By an excited input of its own kind that is not its front.
  std::uint64_t is_fed : 1;     ///< By a confluent that is not its front.
  // Of a confluent.
  std::uint64_t quiet_ordinary : 1;
  std::uint64_t input_axes : 2;  ///< Of ordinary inputs.
  std::uint64_t excited_axes : 2;
  std::uint64_t output_axes : 2;
  std::uint64_t inputs : 3;
  std::uint64_t outputs : 3;
  std::uint64_t unused : 33;
};

bool feeds(int state, int side) {
  if (state >= crossing) return ((state - crossing + 1) & axis_of(side)) != 0;
  return state >= confluent + 2;
}

void note_for_arrow(Around& around, int side, int state, bool is_input, Variant variant) {
  const int self = around.state;
  if (variant == Variant::hutton && is_input && !is_special(state)) around.has_ordinary_input = 1;
  if (side != direction_of(self)) {
    around.is_driven |= is_input && is_excited(state) && is_special(state) == is_special(self);
    around.is_fed |= feeds(state, side);
  } else if (variant == Variant::hutton) {
    const bool is_quiet_special = state >= special_arrow && state < special_arrow + excited;
    around.front = state < ordinary_arrow ? state : is_quiet_special ? special_arrow : confluent;
  }
}

void note_for_confluent(Around& around, int side, int state, bool is_input) {
  if (!is_arrow(state)) return;
  if (!is_input) {
    around.output_axes |= axis_of(side);
    ++around.outputs;
    return;
  }
  ++around.inputs;
  if (is_special(state)) return;
  around.input_axes |= axis_of(side);
  around.quiet_ordinary |= !is_excited(state);
  if (is_excited(state)) around.excited_axes |= axis_of(side);
}

Around with_neighbour(Around around, int side, int state, Variant variant) {
  const bool is_input = is_arrow(state) && direction_of(state) == (side + 2) % 4;
  if (is_input && is_excited(state)) {
    around.excited_special |= is_special(state);
    around.excited_ordinary |= !is_special(state);
    if (variant == Variant::hutton && around.state < ordinary_arrow && around.source == 0) {
      around.source = 1 + direction_of(state);
    }
  }
  if (is_arrow(around.state)) note_for_arrow(around, side, state, is_input, variant);
  if (around.state >= confluent) note_for_confluent(around, side, state, is_input);
  return around;
}

int next_confluent(const Around& around, Variant variant) {
  if (around.excited_special) return 0;
  const int state = around.state;
  const bool crosses = variant == Variant::nobili
                           ? around.input_axes == 3 && around.output_axes == 3
                           : variant == Variant::hutton &&
                                 (state >= crossing || (state == confluent && around.inputs == 2 &&
                                                        around.outputs == 2));
  if (crosses) return around.excited_axes == 0 ? confluent : crossing - 1 + around.excited_axes;
  const bool fires = around.excited_ordinary && !around.quiet_ordinary;
  const int plain = state >= crossing ? confluent : state;
  if (variant == Variant::nobili && !fires && around.outputs == 0) return plain;
  return confluent + (fires ? 1 : 0) + 2 * ((plain - confluent) % 2);
}

int next_built(const Around& around) {
  constexpr std::array<std::array<int, 2>, 9> by_bit{
      {{0, 1}, {2, 3}, {4, 5}, {6, 7}, {8, 11}, {12, 17}, {18, 19}, {20, 25}, {9, 10}}};
  return by_bit[around.state][around.excited_ordinary || around.excited_special];
}

int next_arrow(const Around& around) {
  if (is_special(around.state) ? around.excited_ordinary : around.excited_special) return 0;
  return quiet(around.state) + (around.is_driven || around.is_fed ? excited : 0);
}

/// Hutton's arrows are built relative to the arrow that builds them.
int next_built_by_hutton(const Around& around) {
  const int state = around.state;
  const int bit = around.excited_ordinary;
  const auto arrow = [&](int kind, int turns) { return kind + (around.source - 1 + turns) % 4; };
  if (state == 0) return bit != 0 ? 1 : around.excited_special ? arrow(ordinary_arrow, 0) : 0;
  if (state < 4 || (state == 4 && bit == 0)) return 2 * state + bit;
  if (around.source == 0) return std::array{7, 17, 15, 8}[state - 5];
  if (state == 4) return arrow(ordinary_arrow, 2);
  if (state == 5) return bit == 0 ? arrow(ordinary_arrow, 3) : arrow(special_arrow, 0);
  if (state == 6) return arrow(special_arrow, 1 + bit);
  if (state == 7) return bit == 0 ? arrow(special_arrow, 3) : confluent;
  return arrow(ordinary_arrow, bit);
}

/// Whether the cell in front needs more bits.
bool front_goes_on(const Around& around) {
  return (around.front >= 1 && around.front <= 3) ||
         (around.front == 0 && is_excited(around.state)) ||
         (around.front == 4 && is_special(around.state));
}

int next_ordinary_by_hutton(const Around& around) {
  const int state = around.state;
  const bool ends_ordinary = around.front == 8 || around.front == (is_excited(state) ? 4 : 5);
  const bool ends_confluent = around.front == 7 && is_excited(state);
  if (around.excited_special) return 0;
  if (around.is_driven || around.is_fed) {
    if (ends_ordinary || around.front == special_arrow) return 0;
    return ends_confluent ? 1 : quiet(state) + excited;
  }
  if (ends_confluent) return 0;
  if (is_excited(state) && front_goes_on(around)) return state + special_arrow - ordinary_arrow;
  return quiet(state);
}

int next_special_by_hutton(const Around& around) {
  const int state = around.state;
  const int as_ordinary = state - special_arrow + ordinary_arrow;
  if (!is_excited(state)) return next_arrow(around);
  if (around.front == 0) return around.is_driven ? state : quiet(state);
  if (around.front >= ordinary_arrow || !around.has_ordinary_input) return next_arrow(around);
  if (front_goes_on(around)) return around.excited_ordinary ? as_ordinary : state;
  return around.excited_ordinary ? 0 : quiet(as_ordinary);
}

int next_state(const Around& around, Variant variant) {
  if (around.state >= confluent) return next_confluent(around, variant);
  if (variant != Variant::hutton)
    return is_arrow(around.state) ? next_arrow(around) : next_built(around);
  if (!is_arrow(around.state)) return next_built_by_hutton(around);
  return is_special(around.state) ? next_special_by_hutton(around)
                                  : next_ordinary_by_hutton(around);
}

// The customary ones: red to yellow while being built, blue and green for ordinary arrows, red and
// purple for special ones.
constexpr std::array<Colour, 32> colours{
    {dead_colour,     {255, 0, 0},     {255, 125, 0},   {255, 150, 25}, {255, 175, 50},
     {255, 200, 75},  {255, 225, 100}, {255, 250, 125}, {251, 255, 0},  {89, 89, 255},
     {106, 106, 255}, {122, 122, 255}, {139, 139, 255}, {27, 176, 27},  {36, 200, 36},
     {73, 255, 73},   {106, 255, 106}, {235, 36, 36},   {255, 56, 56},  {255, 73, 73},
     {255, 89, 89},   {185, 56, 255},  {191, 73, 255},  {197, 89, 255}, {203, 106, 255},
     {0, 255, 128},   {255, 128, 64},  {255, 255, 128}, {33, 215, 215}, {27, 176, 176},
     {24, 156, 156},  {21, 137, 137}}};

Rule rule_of(std::string name, Variant variant) {
  using Summary = Transition::Summary;
  const int states = variant == Variant::von_neumann ? 29 : 32;
  // Hutton's source is the first excited input in the order W, S, E, N.
  return rule_of_transition(
      {.name = std::move(name),
       .states = states,
       .colours = {colours.begin(), colours.begin() + states}},
      {{{0, 0}, {-1, 0}, {0, 1}, {1, 0}, {0, -1}},
       [variant](Summary so_far, Offset cell, int state) {
         auto around = std::bit_cast<Around>(so_far);
         if (cell == Offset{}) around.state = state;
         if (cell != Offset{}) around = with_neighbour(around, direction_to(cell), state, variant);
         return std::bit_cast<Summary>(around);
       },
       [variant](Summary all) { return next_state(std::bit_cast<Around>(all), variant); }});
}

}  // namespace
}  // namespace swarlife::jvn

namespace swarlife {

std::optional<Rule> parse_von_neumann(std::string_view text) {
  const std::string name = lowercase(text);
  if (name == "jvn29" || name == "jvn-29") return jvn::rule_of("JvN29", jvn::Variant::von_neumann);
  if (name == "nobili32" || name == "jvn-32") return jvn::rule_of("Nobili32", jvn::Variant::nobili);
  if (name == "hutton32" || name == "modjvn-32")
    return jvn::rule_of("Hutton32", jvn::Variant::hutton);
  return std::nullopt;
}

}  // namespace swarlife
