#pragma once

// A rule table or tree as a decision diagram. Each level reads one cell and moves from a node to a
// node of the next level; the last gives the new state. States that a level cannot tell apart form
// a class, so WireWorld asks each neighbour only whether it is an electron head.

#include <array>
#include <cstdint>
#include <vector>

#include "rule/definition.hpp"

namespace swarlife {

/// Where a neighbour lies, from the centre.
struct Offset {
  int dx = 0;
  int dy = 0;

  bool operator==(const Offset&) const = default;
};

struct DiagramLevel {
  Offset cell;
  unsigned classes = 1;
  std::array<std::uint8_t, most_states> class_of{};
  /// A row of `classes` entries for each node. An entry is where a row of the next level starts.
  std::vector<std::uint32_t> next;

  bool operator==(const DiagramLevel&) const = default;
};

struct Diagram {
  int states = 2;
  std::vector<DiagramLevel> levels;  ///< One at least. Cells that never matter have none.

  [[nodiscard]] std::uint8_t next(Neighbourhood cells) const {
    std::uint32_t row = 0;
    for (const DiagramLevel& level : levels) {
      row = level.next[row + level.class_of[cells.at(level.cell.dx, level.cell.dy)]];
    }
    return static_cast<std::uint8_t>(row);
  }

  bool operator==(const Diagram&) const = default;
};

/// The definition of every rule of Family::table, and of those of Family::other that have a
/// diagram.
class TableRule final : public RuleDefinition {
 public:
  TableRule(RuleFacts facts, Diagram diagram)
      : RuleDefinition(std::move(facts)), diagram_(std::move(diagram)) {}

  [[nodiscard]] const Diagram& diagram() const { return diagram_; }
  [[nodiscard]] std::uint8_t next(Neighbourhood cells) const override {
    return diagram_.next(cells);
  }
  [[nodiscard]] bool acts_like(const RuleDefinition& other) const override {
    const auto* table = dynamic_cast<const TableRule*>(&other);
    return table != nullptr && diagram_ == table->diagram_;
  }

 private:
  Diagram diagram_;
};

/// Whether a cell of state 0 among others like it stays so. Only under a table may it not.
inline bool keeps_space_empty(const Rule& rule) {
  if (rule.family() != Rule::Family::table) return true;
  const std::array<std::uint8_t, 3> row{};
  return RuleAccess::definition(rule)->next({&row[1], 0}) == 0;
}

}  // namespace swarlife
