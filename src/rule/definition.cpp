#include "rule/definition.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "rule/spelling.hpp"
#include "swarlife/error.hpp"

namespace swarlife {

Rule RuleAccess::make(const Table& table, std::string name, CellShape shape,
                      bool is_known_to_golly) {
  Rule rule;
  rule.cell_shape_ = shape;
  rule.is_known_to_golly_ = is_known_to_golly;
  rule.table_ = table;
  rule.text_ = std::move(name);
  return rule;
}

Rule RuleAccess::make(std::shared_ptr<const RuleDefinition> definition, const Table& base) {
  const RuleFacts& facts = definition->facts();
  Rule rule = make(base, facts.name, facts.cell_shape, facts.is_known_to_golly);
  rule.definition_ = std::move(definition);
  return rule;
}

Rule RuleAccess::alternating(const Rule& first, const Rule& second, std::string name) {
  Rule rule = make(first.table_, std::move(name), first.cell_shape_, /*is_known_to_golly=*/false);
  if (second.table_ != first.table_) rule.second_table_ = std::make_shared<Table>(second.table_);
  return rule;
}

Rule RuleAccess::on_grid(const Rule& rule, const Grid& grid) {
  Rule placed = rule.without_grid();
  placed.grid_ = grid;
  placed.text_ += grid_text(grid);
  return placed;
}

const std::shared_ptr<const RuleDefinition>& RuleAccess::definition(const Rule& rule) {
  return rule.definition_;
}

Rule::Family Rule::family() const {
  return definition_ ? definition_->facts().family : Family::two_state;
}

int Rule::states() const { return definition_ ? definition_->facts().states : 2; }
int Rule::range() const { return definition_ ? definition_->facts().range : 1; }
bool Rule::has_marks() const { return family() == Family::history || family() == Family::super; }

std::vector<Colour> Rule::colours() const {
  return definition_ ? definition_->facts().colours : std::vector<Colour>{};
}

bool Rule::alternates() const {
  if (!definition_) return second_table_ != nullptr || (next(0) && !next(511));
  return &definition_->on_odd_generations() != definition_.get() ||
         definition_->facts().takes_turns || definition_->facts().tiling == Tiling::blocks;
}

Rule Rule::base() const {
  if (!definition_) return *this;
  const std::string& name = definition_->facts().base_name;
  if (name.empty()) throw Error(text_ + " is not built on a two-state rule of 3x3 cells");
  return RuleAccess::on_grid(RuleAccess::make(table_, name, cell_shape_), grid_);
}

bool Rule::operator==(const Rule& other) const {
  const auto last_table = [](const Rule& rule) -> const Table& {
    return rule.second_table_ ? *rule.second_table_ : rule.table_;
  };
  return table_ == other.table_ && last_table(*this) == last_table(other) && grid_ == other.grid_ &&
         family() == other.family() && states() == other.states() &&
         (definition_ == other.definition_ || definition_->acts_like(*other.definition_));
}

std::string_view name_of(Rule::Family family) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"two-state", "History", "Super", "Generations", "rule table", "Larger than Life", "other"});
  return names.at(static_cast<std::size_t>(family));
}

std::string lack_of_state(const Rule& rule, int state) {
  if (rule.states() == 2) {
    return fmt::format("a cell has state {}, but {} is a two-state rule", state, rule.text());
  }
  return fmt::format("a cell has state {}, but {} has only 0 to {}", state, rule.text(),
                     rule.states() - 1);
}

std::vector<Colour> gradient_colours(int states, Colour first, Colour last) {
  std::vector<Colour> colours{dead_colour};
  for (int step = 0; step < states - 1; ++step) {
    const auto between = [&](int from, int to) {
      return static_cast<std::uint8_t>(from + (to - from) * step / std::max(states - 2, 1));
    };
    colours.push_back({between(first.red, last.red), between(first.green, last.green),
                       between(first.blue, last.blue)});
  }
  return colours;
}

}  // namespace swarlife
