#include "rule/families/phases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// Reads labelled cells. Its summary is that of the centre's phase, with 1 + the phase in the low
/// bits. Until a label shows the phase, all cells were 0 and the summary is how many.
class LabelledTransition {
 public:
  using Summary = Transition::Summary;

  LabelledTransition(const RuleFacts& facts, const std::vector<Transition>& transitions)
      : phasing_(facts), states_(facts.states), transitions_(transitions) {
    for (const Transition& transition : transitions) {
      std::vector<Summary>& summaries = after_zeros_.emplace_back(1, 0);
      for (const Offset cell : transition.cells) {
        summaries.push_back(transition.read(summaries.back(), cell, 0));
      }
    }
  }

  [[nodiscard]] Summary read(Summary so_far, Offset cell, int labelled) const {
    int state = labelled % (1 << phasing_.state_bits());
    if (state >= states_) state = 0;  // It never occurs.
    Summary rest = so_far / phase_room;
    Summary phase = so_far % phase_room - 1;
    if (so_far % phase_room == 0) {
      if (state == 0) return so_far + phase_room;
      phase = (labelled >> phasing_.state_bits()) ^ phasing_.phase_at({cell.dx, cell.dy}, false);
      rest = after_zeros_[phase][rest];
    }
    return transitions_[phase].read(rest, cell, state) * phase_room + 1 + phase;
  }

  [[nodiscard]] int result(Summary all) const {
    if (all % phase_room == 0) return 0;
    const auto phase = static_cast<unsigned>(all % phase_room - 1);
    const int state = transitions_[phase].result(all / phase_room);
    const unsigned next_phase = phase ^ phasing_.phase_at({}, true);
    return state == 0 ? 0 : state | static_cast<int>(next_phase << phasing_.state_bits());
  }

 private:
  static constexpr Summary phase_room = 16;

  Phasing phasing_;
  int states_;
  std::vector<Transition> transitions_;
  std::vector<std::vector<Summary>> after_zeros_;
};

Rule labelled_rule(const RuleFacts& plain, const std::vector<Transition>& phases, int states) {
  // A diagram is the faster up to a triangle and its twelve neighbours.
  constexpr std::size_t few_cells = 13;
  const auto reader = std::make_shared<const LabelledTransition>(plain, phases);
  Transition labelled{phases[0].cells, std::bind_front(&LabelledTransition::read, reader),
                      std::bind_front(&LabelledTransition::result, reader)};
  RuleFacts facts{.family = Rule::Family::other, .name = plain.name, .states = states};
  const auto is_count = [](const Transition& phase) { return phase.counts != nullptr; };
  if (labelled.cells.size() <= few_cells || !std::ranges::all_of(phases, is_count)) {
    return rule_of_transition(std::move(facts), std::move(labelled));
  }
  for (const Transition& phase : phases)
    facts.range = std::max(facts.range, phase.counts->weights().range);
  return RuleAccess::make(std::make_shared<LabelledCounts>(std::move(facts), Phasing(plain), phases,
                                                           std::move(labelled)));
}

Weights upside_down(const Weights& weights) {
  Weights turned =
      weights_where(weights.range, [&](int dx, int dy) { return weights.at(dx, -dy); });
  turned.of_states = weights.of_states;
  return turned;
}

}  // namespace

Phasing::Phasing(const RuleFacts& plain)
    : tiling_(plain.tiling),
      takes_turns_(plain.takes_turns),
      state_bits_(static_cast<int>(std::bit_width(static_cast<unsigned>(plain.states - 1)))) {}

unsigned Phasing::phase_at(Cell cell, bool is_odd_generation) const {
  const auto x = static_cast<unsigned>(cell.x & 1);
  const auto y = static_cast<unsigned>(cell.y & 1);
  const unsigned time = is_odd_generation ? 1 : 0;
  const unsigned turn = takes_turns_ ? time : 0;
  if (tiling_ == Tiling::cells) return turn;
  if (tiling_ == Tiling::triangles) return (x ^ y) | turn << 1;
  return (x ^ time) | (y ^ time) << 1 | turn << 2;
}

Rule PhasedRule::make(RuleFacts facts, std::vector<Transition> transitions) {
  const auto phases = static_cast<int>(transitions.size());
  const int states = ((phases - 1) << Phasing(facts).state_bits()) + facts.states;
  if (states > most_states) {
    throw Error(fmt::format("such a rule can have at most {} states", most_states / phases));
  }
  Rule labelled = labelled_rule(facts, transitions, states);
  facts.family = Rule::Family::other;
  facts.range = labelled.range();
  if (facts.tiling == Tiling::triangles) facts.cell_shape = CellShape::triangle;
  if (facts.colours.empty()) {
    facts.colours =
        facts.states == 2 ? gradient_colours(2, {255, 255, 255}) : gradient_colours(facts.states);
  }
  return RuleAccess::make(
      std::make_shared<PhasedRule>(std::move(facts), std::move(transitions), std::move(labelled)));
}

const PhasedRule* PhasedRule::of(const Rule& rule) {
  return dynamic_cast<const PhasedRule*>(RuleAccess::definition(rule).get());
}

PhasedRule::PhasedRule(RuleFacts facts, std::vector<Transition> transitions, Rule labelled)
    : Phasing(facts),
      RuleDefinition(std::move(facts)),
      transitions_(std::move(transitions)),
      labelled_(std::move(labelled)) {}

bool PhasedRule::acts_like(const RuleDefinition& other) const {
  const auto* phased = dynamic_cast<const PhasedRule*>(&other);
  return phased != nullptr && facts().tiling == other.facts().tiling &&
         labelled_ == phased->labelled_;
}

LabelledCounts::LabelledCounts(RuleFacts facts, const Phasing& phasing,
                               const std::vector<Transition>& phases, Transition labelled)
    : Phasing(phasing), RuleDefinition(std::move(facts)), labelled_(std::move(labelled)) {
  for (const Transition& phase : phases) phases_.push_back(phase.counts);
}

Cell phase_origin(const Rule& rule) {
  const PhasedRule* phased = PhasedRule::of(rule);
  return phased != nullptr && phased->facts().tiling == Tiling::blocks ? corner_of(rule.grid())
                                                                       : Cell{};
}

bool starts_tile(const Rule& rule, Cell cell, bool is_odd_generation) {
  const PhasedRule* phased = PhasedRule::of(rule);
  if (phased == nullptr) return true;
  const Phasing without_turns(RuleFacts{.tiling = phased->facts().tiling});
  const Cell origin = phase_origin(rule);
  return without_turns.phase_at({cell.x ^ origin.x, cell.y ^ origin.y}, is_odd_generation) == 0;
}

Transition count_transition(const std::shared_ptr<const RangeRule>& rule,
                            std::vector<Offset> cells) {
  using Summary = Transition::Summary;
  // A summary is the centre's state, and above it the count so far from the least that there is.
  const std::int64_t least = rule->weights().possible_counts().least;
  return {std::move(cells),
          [rule, least](Summary so_far, Offset cell, int state) -> Summary {
            const Weights& weights = rule->weights();
            if (cell == Offset{}) so_far = state - least * most_states;
            if (so_far % most_states > 1 ||
                std::max(std::abs(cell.dx), std::abs(cell.dy)) > weights.range) {
              return so_far;
            }
            return so_far + std::int64_t{most_states} * weights.at(cell.dx, cell.dy) *
                                weights.of_states[state];
          },
          [rule, least](Summary all) {
            return rule->next_by_count(static_cast<int>(all % most_states),
                                       static_cast<std::int64_t>(all / most_states) + least);
          },
          rule};
}

Rule triangular_rule(RuleFacts facts, const Weights& weights, const RangeRule::Limits& limits) {
  const std::vector<Offset> cells = offsets_within(weights.range, [&](Offset cell) {
    return weights.at(cell.dx, cell.dy) != 0 || weights.at(cell.dx, -cell.dy) != 0;
  });
  const std::array rules{RangeRule::make(facts, weights, limits),
                         RangeRule::make(facts, upside_down(weights), limits)};
  facts.tiling = Tiling::triangles;
  facts.isotropic = false;
  facts.takes_turns = &rules[0]->on_odd_generations() != rules[0].get();
  std::vector<Transition> transitions;
  for (int turn = 0; turn <= (facts.takes_turns ? 1 : 0); ++turn) {
    for (const auto& rule : rules) {
      const auto* present =
          static_cast<const RangeRule*>(turn == 0 ? rule.get() : &rule->on_odd_generations());
      transitions.push_back(count_transition({rule, present}, cells));
    }
  }
  return PhasedRule::make(std::move(facts), std::move(transitions));
}

}  // namespace swarlife
