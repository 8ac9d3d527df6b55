// Two rules that take turns. Engines already run two tables, or two limits on one count, by turns,
// as B0 needs that. Any other pair becomes a rule with phases.

#include <algorithm>
#include <cstdlib>
#include <set>

#include "rule/families/families.hpp"
#include "rule/families/phases.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

std::shared_ptr<const RangeRule> range_rule_of(const Rule& rule) {
  if (rule.family() != Rule::Family::larger_than_life) return nullptr;
  return std::static_pointer_cast<const RangeRule>(RuleAccess::definition(rule));
}

/// One for each phase. They pass over any further cells that they are given.
std::vector<Transition> transitions_in_phases(const Rule& rule) {
  if (const PhasedRule* phased = PhasedRule::of(rule)) return phased->transitions();
  if (const auto counted = range_rule_of(rule)) {
    const auto has_weight = [&](Offset cell) {
      return counted->weights().at(cell.dx, cell.dy) != 0;
    };
    return {count_transition(counted, offsets_within(rule.range(), has_weight))};
  }
  if (rule.family() == Rule::Family::two_state || rule.family() == Rule::Family::generations) {
    return {table_transition(rule)};
  }
  throw Error(
      "only two-state, Generations, Larger than Life, Margolus and triangular rules can alternate");
}

void share_cells(std::vector<Transition>& transitions, int range) {
  std::set<std::pair<int, int>> used;
  for (const Transition& transition : transitions) {
    for (const Offset cell : transition.cells) used.emplace(cell.dx, cell.dy);
  }
  const std::vector<Offset> cells = offsets_within(range, [&](Offset cell) {
    return used.contains({cell.dx, cell.dy});
  });
  for (Transition& transition : transitions) transition.cells = cells;
}

bool has_birth_from_nothing(const Rule& rule) {
  const auto& definition = RuleAccess::definition(rule);
  return definition ? definition->facts().has_live_background : rule.next(0);
}

}  // namespace

Rule alternating_rule(const Rule& front, const Rule& back) {
  // LifeViewer, whose notation this is, starts with the second of two Larger than Life rules.
  const bool is_reversed = is_range_notation(front.text()) && is_range_notation(back.text());
  const Rule& first = is_reversed ? back : front;
  const Rule& second = is_reversed ? front : back;
  const std::string name = front.text() + '|' + back.text();
  if (has_birth_from_nothing(first) || has_birth_from_nothing(second)) {
    throw Error("rules with B0 cannot alternate");
  }
  if (first.states() != second.states() || first.cell_shape() != second.cell_shape() ||
      first.has_parity() != second.has_parity()) {
    throw Error("two rules that alternate must be of one family, with the same cells and states");
  }
  const auto& definition = RuleAccess::definition(RuleAccess::definition(first) ? first : second);
  if (!definition) return RuleAccess::alternating(first, second, name);
  RuleFacts facts = definition->facts();
  facts.name = name;
  facts.base_name.clear();
  facts.isotropic = first.is_isotropic() && second.is_isotropic();
  facts.hex_isotropic = first.is_hex_isotropic() && second.is_hex_isotropic();
  facts.is_known_to_golly = false;
  const auto even = range_rule_of(first);
  const auto odd = range_rule_of(second);
  if (even && odd && even->weights() == odd->weights()) {
    const auto weights = std::make_shared<const Weights>(even->weights());
    return RuleAccess::make(
        std::make_shared<RangeRule>(facts, weights, even->limits(),
                                    std::make_unique<RangeRule>(facts, weights, odd->limits())));
  }
  std::vector<Transition> transitions = transitions_in_phases(first);
  std::ranges::move(transitions_in_phases(second), std::back_inserter(transitions));
  share_cells(transitions, std::max(first.range(), second.range()));
  facts.takes_turns = true;
  return PhasedRule::make(std::move(facts), std::move(transitions));
}

}  // namespace swarlife
