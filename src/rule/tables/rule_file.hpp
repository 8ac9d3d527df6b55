#pragma once

// Golly's .rule files: the order in which they are looked for, and the rule that they make.

#include <optional>
#include <string_view>

#include "rule/spelling.hpp"

namespace swarlife {

enum class RulePlaces : std::uint8_t {
  /// Behind the pattern, then the user's shelves.
  the_users,
  /// The other shelves, then the rules that are built in.
  installed,
};

/// The rule of that name, on the unbounded plane, if one of those places has it. Throws Error with
/// the file, line and cause if it is faulty.
std::optional<Rule> find_rule_file(std::string_view name, const RuleSearch& search,
                                   RulePlaces places);

/// Throws Error if the rule changes empty space, of which its grid has no end.
void require_finite_grid_if_needed(const Rule& rule);

/// `WireWorld` or `Langtons-Ant`, from any spelling, or nothing.
std::string_view built_in_rule_name(std::string_view spelling);

/// The text of one of those two, or nothing.
std::string_view built_in_rule_file(std::string_view name);

}  // namespace swarlife
