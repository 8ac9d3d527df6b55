// The transitions are those that Golly's Help describes. Where it is silent, they were found by
// running bgolly 5.1 on random neighbourhoods.

#include "rule/marks.hpp"

#include <array>
#include <bit>
#include <memory>
#include <utility>

namespace swarlife {
namespace {

// 1 to 6 are History's: alive, envelope, marked alive, marked dead, alive from the start, wall.
// Super adds a boundary that ends trails (7, 8), two more trails (9 to 12), live cells that leave
// none (odd, from 13), and labels (even, from 14).
constexpr std::array<Colour, 7> history_colours{{dead_colour,
                                                 {0, 255, 0},
                                                 {0, 0, 128},
                                                 {216, 255, 216},
                                                 {255, 0, 0},
                                                 {255, 255, 0},
                                                 {96, 96, 96}}};

constexpr std::array<Colour, 26> super_colours{
    {dead_colour,     {0, 255, 0},     {0, 0, 160},     {255, 216, 255}, {255, 0, 0},
     {255, 255, 0},   {96, 96, 96},    {255, 105, 180}, {128, 0, 128},   {0, 191, 255},
     {0, 64, 128},    {64, 224, 208},  {0, 128, 64},    {255, 255, 255}, {255, 99, 71},
     {250, 128, 114}, {219, 112, 147}, {255, 165, 0},   {245, 222, 179}, {0, 255, 255},
     {192, 192, 192}, {192, 255, 128}, {255, 182, 193}, {0, 255, 127},   {1, 1, 1},
     {255, 0, 127}}};

constexpr int first_without_trail = 13;

/// Bit s is set if a neighbour has state s.
using StateSet = std::uint32_t;

constexpr StateSet only(int state) { return StateSet{1} << state; }
constexpr StateSet live_states = 0xaaaaaaaa;
constexpr StateSet without_trail = live_states & ~(only(first_without_trail) - 1);

int after_death(int state) {
  if (state >= first_without_trail) return 0;
  return state == 5 ? 4 : state + 1;
}

/// A newborn takes after its parents if they agree. Marked parents do not always count.
int after_birth(int state, StateSet parents) {
  if (state == 4 || state == 8) return state - 1;
  if (const StateSet rest = parents & ~only(3);
      std::has_single_bit(rest) && (rest & without_trail) != 0) {
    return std::countr_zero(rest);
  }
  if (const StateSet rest = parents & ~only(7); rest == only(9) || rest == only(11)) {
    return std::countr_zero(rest);
  }
  return parents != 0 && (parents & ~(without_trail | only(7))) == 0 ? first_without_trail : 1;
}

/// Labels vanish, cycle or pop up when they are touched.
int after_rest(int state, StateSet around) {
  const auto if_touched = [&](StateSet by, int next) { return (around & by) != 0 ? next : state; };
  switch (state) {
    case 14:
      return 0;
    case 16:
      return if_touched(live_states | only(14), 14);
    case 18:
      return if_touched(only(22), 22);
    case 20:
      return if_touched(only(18), 18);
    case 22:
      return if_touched(only(20), 20);
    case 24:
      return if_touched(live_states | only(14) | only(18), 18);
    default:
      return state;
  }
}

int next_mark(int state, bool lives, StateSet around) {
  if (state == wall_state) return state;
  const bool is_walled = (around & only(wall_state)) != 0;
  if (is_walled && (state == 7 || state == 8 || state >= first_without_trail)) return 0;
  if (state % 2 == 1) return lives && !is_walled ? state : after_death(state);
  return lives ? after_birth(state, around & live_states) : after_rest(state, around);
}

class MarksDefinition final : public RuleDefinition {
 public:
  MarksDefinition(const RuleFacts& facts, const std::array<Table, 2>& tables, unsigned neighbours)
      : RuleDefinition(facts), table_(tables[0]), neighbours_(neighbours) {
    if (tables[0] != tables[1]) {
      odd_ = std::make_unique<MarksDefinition>(facts, std::array{tables[1], tables[1]}, neighbours);
    }
  }

  [[nodiscard]] unsigned neighbours() const { return neighbours_; }

  [[nodiscard]] std::uint8_t next(Neighbourhood cells) const override {
    unsigned alive = 0;
    StateSet around = 0;
    for (int dy = -1; dy <= 1; ++dy) {
      for (int dx = -1; dx <= 1; ++dx) {
        const int state = cells.at(dx, dy);
        alive = 2 * alive + state % 2;
        if ((neighbours_ & neighbour_bit(dx, dy)) != 0) around |= only(state);
      }
    }
    return static_cast<std::uint8_t>(next_mark(cells.at(0, 0), table_[alive], around));
  }

  [[nodiscard]] const RuleDefinition& on_odd_generations() const override {
    return odd_ ? *odd_ : *this;
  }

  [[nodiscard]] bool acts_like(const RuleDefinition& other) const override {
    return neighbours_ == static_cast<const MarksDefinition&>(other).neighbours_;
  }

 private:
  Table table_;
  unsigned neighbours_;
  std::unique_ptr<const MarksDefinition> odd_;
};

}  // namespace

Rule marked_rule(const SpelledTable& base, Rule::Family family) {
  const Rule plain = two_state_rule(base);
  RuleFacts facts{
      .family = family,
      .name = (base.text == Rule().text() ? "Life" : base.text) + std::string(name_of(family)),
      .base_name = plain.text(),
      .isotropic = plain.is_isotropic() && base.cell_shape() == CellShape::square,
      .cell_shape = base.cell_shape(),
      .is_known_to_golly = base.is_known_to_golly,
      .has_live_background = plain.next(0)};
  if (family == Rule::Family::history) {
    facts.colours.assign(history_colours.begin(), history_colours.end());
  } else {
    facts.colours.assign(super_colours.begin(), super_colours.end());
  }
  facts.states = static_cast<int>(facts.colours.size());
  return RuleAccess::make(
      std::make_shared<MarksDefinition>(facts, stepping_tables(plain), base.neighbours),
      base.table);
}

unsigned wall_reach(const Rule& rule) {
  return static_cast<const MarksDefinition&>(*RuleAccess::definition(rule)).neighbours();
}

}  // namespace swarlife
