#pragma once

// The way from a family's own description to a diagram. A transition reads its cells one by one
// and keeps a summary of what matters about them. Equal summaries are one node, so the work follows
// the number of summaries and not that of neighbourhoods.

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "rule/tables/diagram.hpp"

namespace swarlife {

class RangeRule;

struct Transition {
  using Summary = std::uint64_t;

  std::vector<Offset> cells;  ///< In the order in which they are read, the centre first.
  std::function<Summary(Summary so_far, Offset cell, int state)> read;  ///< Starts from 0.
  std::function<int(Summary all)> result;
  std::shared_ptr<const RangeRule> counts{};  ///< The same as a weighted count, if it is one.

  [[nodiscard]] std::uint8_t next(Neighbourhood around) const {
    Summary summary = 0;
    for (const Offset cell : cells) summary = read(summary, cell, around.at(cell.dx, cell.dy));
    return static_cast<std::uint8_t>(result(summary));
  }
};

/// The centre, and then the other cells within `range` that `holds` accepts, row by row.
std::vector<Offset> offsets_within(int range, const std::function<bool(Offset)>& holds = {});

/// Cells in `active` states count as neighbours, and keep their state if `table` lets them live.
/// Any other cell but 0 moves on to the next state.
Transition generations_transition(const Table& table, const std::vector<bool>& active);

/// For a two-state or Generations rule.
Transition table_transition(const Rule& rule);

/// None if its levels would have more than so many entries before equal nodes are merged.
std::optional<Diagram> diagram_of(const Transition& transition, int states,
                                  std::size_t most_entries);

/// A rule of Family::table if the cells lie within 3x3, and else of Family::other. `facts` needs no
/// family, range or colours.
Rule rule_of_transition(RuleFacts facts, Transition transition);

}  // namespace swarlife
