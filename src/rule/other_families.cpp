#include "rule/definition.hpp"
#include "rule/ranges/range_rule.hpp"
#include "rule/spelling.hpp"
#include "rule/tables/rule_file.hpp"

namespace swarlife {

std::optional<Rule> parse_other_family(std::string_view name, const Grid& grid,
                                       const RuleSearch& search) {
  if (is_range_notation(name)) return parse_range_rule(name, grid);
  // Golly has files for a few Generations rules, which run faster as what they are.
  std::optional<Rule> rule = find_rule_file(name, search, RulePlaces::the_users);
  if (!rule) rule = generations_rule_named(name);
  if (!rule) rule = find_rule_file(name, search, RulePlaces::installed);
  if (!rule) return std::nullopt;
  rule = RuleAccess::on_grid(*rule, grid);
  require_finite_grid_if_needed(*rule);
  return rule;
}

}  // namespace swarlife
