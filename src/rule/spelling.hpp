#pragma once

// The parts of a rule's text. The parsers throw Error with the bare cause; Rule::parse adds the
// rest.

#include <string>
#include <string_view>

#include "rule/table.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {

/// A table with its canonical spelling.
struct SpelledTable {
  Table table;
  std::string text;
};

/// Births and survivals in any order, with Hensel letters or a final H or V. Takes lower case.
SpelledTable parse_birth_survival(std::string_view text);

/// The births and survivals, in lower case, that a name such as `Day & Night` stands for, if any.
std::string_view rule_named(std::string_view name);

/// What follows the colon, in lower case.
Grid parse_grid(std::string_view text);

/// `:T10,8`; nothing for the unbounded plane.
std::string grid_text(const Grid& grid);

/// Whether the text names a History or Super rule, whose odd states are the live cells.
bool has_marked_states(std::string_view rule_text);

}  // namespace swarlife
