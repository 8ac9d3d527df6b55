#pragma once

// The parts of a rule's text. The parsers throw Error with the bare cause; Rule::parse adds the
// rest.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rule/table.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {

/// A table with its canonical spelling.
struct SpelledTable {
  Table table;
  std::string text;
  unsigned neighbours = moore_neighbours;  ///< The cells that the spelling speaks of.
};

/// Where the file of a rule may be.
struct RuleSearch {
  std::string_view own_file{};  ///< What stands behind the pattern, from `@RULE` on.
  std::vector<std::string> folders{};
  std::uint64_t memory = 0;  ///< Budget in bytes; 0 is half of what the process may use.
};

/// Rule::parse, with all the places to look in.
Rule parse_rule(std::string_view text, const RuleSearch& search);

/// Whether the text is in no notation, so that its meaning depends on the RuleSearch.
bool may_name_a_file(std::string_view text);

/// The grid behind the colon, whatever stands in front.
Grid grid_of(std::string_view text);

/// Larger than Life, a rule file or a well-known Generations rule, on the grid; none if there is no
/// rule of that name.
std::optional<Rule> parse_other_family(std::string_view name, const Grid& grid,
                                       const RuleSearch& search);

/// Golly orders the cells of a hexagonal MAP one way for two states, and another way for more.
enum class MapOrder : std::uint8_t { two_states, more_states };

/// Whether the text is `MAP` and as many characters as one of the three sizes takes.
bool is_map(std::string_view text);

/// A two-state rule by name, as births and survivals, as a MAP or as a W rule.
SpelledTable parse_two_states(std::string_view text, MapOrder order = MapOrder::two_states);

/// A spelling that parse_two_states() reads, in its usual order, as this table.
std::string two_state_text(const SpelledTable& rule);

/// A rule with a count of states, as in `345/2/4`, `B2/S345/C4` or `g4b2s345`; none without one.
std::optional<Rule> parse_generations(std::string_view text);

/// The Generations rule that a name such as `Brian's Brain` stands for, if any.
std::optional<Rule> generations_rule_named(std::string_view name);

/// Births and survivals in any order, with Hensel letters or a final H or V. Takes lower case.
SpelledTable parse_birth_survival(std::string_view text);

/// The canonical spelling of a table that is isotropic.
std::string isotropic_text(const Table& table);

/// The births and survivals, in lower case, that a name such as `Day & Night` stands for, if any.
std::string_view rule_named(std::string_view name);

/// What follows the colon, in lower case.
Grid parse_grid(std::string_view text);

/// `:T10,8`; nothing for the unbounded plane.
std::string grid_text(const Grid& grid);

/// Whether the text names a History or Super rule, whose odd states are the live cells.
bool has_marked_states(std::string_view rule_text);

}  // namespace swarlife
