#include "rule/tables/transition.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <utility>

#include "rule/tables/diagram_builder.hpp"
#include "support/flat_map.hpp"

namespace swarlife {
namespace {

using Summary = Transition::Summary;

/// For a neighbourhood so wide that its diagram would take over a tenth of a second to make.
class ComputedRule final : public RuleDefinition {
 public:
  ComputedRule(RuleFacts facts, Transition transition)
      : RuleDefinition(std::move(facts)), transition_(std::move(transition)) {}

  [[nodiscard]] std::uint8_t next(Neighbourhood cells) const override {
    return transition_.next(cells);
  }

 private:
  Transition transition_;
};

}  // namespace

// Goes down to find each level's summaries, and then up to make their nodes.
std::optional<Diagram> diagram_of(const Transition& transition, int states,
                                  std::size_t most_entries) {
  std::vector<std::vector<std::uint32_t>> links;  // For each summary and state, the next summary.
  std::vector<Summary> summaries{0};
  for (const Offset cell : transition.cells) {
    if (summaries.size() * states > most_entries) return std::nullopt;
    most_entries -= summaries.size() * states;
    FlatMap<Summary, std::uint32_t> places;
    std::vector<Summary> below;
    links.emplace_back().reserve(summaries.size() * states);
    for (const Summary summary : summaries) {
      for (int state = 0; state < states; ++state) {
        const auto [place, is_new] = places.try_emplace(transition.read(summary, cell, state),
                                                        static_cast<std::uint32_t>(below.size()));
        if (is_new) below.push_back(place->first);
        links.back().push_back(place->second);
      }
    }
    summaries = std::move(below);
  }
  DiagramBuilder builder(states, usual_rule_memory);
  std::vector<DiagramBuilder::Id> nodes(summaries.size());
  std::ranges::transform(summaries, nodes.begin(), transition.result);
  for (; !links.empty(); links.pop_back()) {
    for (std::uint32_t& link : links.back()) link = nodes[link];
    nodes.resize(links.back().size() / states);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      nodes[i] = builder.node(std::span(links.back()).subspan(i * states, states));
    }
  }
  return builder.finish(nodes[0], transition.cells);
}

// A summary is a Table's index of active cells, and above it the cell's state.
Transition generations_transition(const Table& table, const std::vector<bool>& active) {
  constexpr Summary indices = 512;
  std::array<bool, most_states> is_active{};  // Quicker to look up than packed bits.
  std::ranges::copy(active, is_active.begin());
  const auto read = [is_active](Summary so_far, Offset cell, int state) {
    if (cell == Offset{}) so_far = state * indices;
    const bool counts = is_active[state] && (so_far < indices || is_active[so_far / indices]) &&
                        std::abs(cell.dx) <= 1 && std::abs(cell.dy) <= 1;
    return counts ? so_far | neighbour_bit(cell.dx, cell.dy) : so_far;
  };
  const auto result = [active, table, states = static_cast<int>(active.size())](Summary all) {
    const auto state = static_cast<int>(all / indices);
    if (state == 0) return table[all] ? 1 : 0;
    return active[state] && table[all % indices] ? state : (state + 1) % states;
  };
  return {offsets_within(1), read, result};
}

Transition table_transition(const Rule& rule) {
  std::vector<bool> active(rule.states());
  active[1] = true;
  return generations_transition(table_of(rule), active);
}

std::vector<Offset> offsets_within(int range, const std::function<bool(Offset)>& holds) {
  std::vector<Offset> cells{{0, 0}};
  for (int dy = -range; dy <= range; ++dy) {
    for (int dx = -range; dx <= range; ++dx) {
      if ((dx != 0 || dy != 0) && (!holds || holds({dx, dy}))) cells.push_back({dx, dy});
    }
  }
  return cells;
}

Rule rule_of_transition(RuleFacts facts, Transition transition) {
  constexpr std::size_t most_entries = 1 << 23;
  facts.range = 1;
  for (const Offset cell : transition.cells) {
    facts.range = std::max({facts.range, std::abs(cell.dx), std::abs(cell.dy)});
  }
  if (facts.colours.empty()) facts.colours = gradient_colours(facts.states);
  std::optional<Diagram> diagram = diagram_of(transition, facts.states, most_entries);
  facts.family = diagram && facts.range == 1 ? Rule::Family::table : Rule::Family::other;
  if (diagram) {
    return RuleAccess::make(std::make_shared<TableRule>(std::move(facts), std::move(*diagram)));
  }
  return RuleAccess::make(std::make_shared<ComputedRule>(std::move(facts), std::move(transition)));
}

}  // namespace swarlife
