#include "rule/definition.hpp"
#include "rule/spelling.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {

std::optional<Rule> parse_other_family(std::string_view name, const Grid& grid,
                                       const RuleSearch& /*search*/) {
  if (name.find(',') != npos && (to_lower(name[0]) == 'r' || is_digit(name[0]))) {
    throw Error("Larger than Life rules are not supported");
  }
  const std::optional<Rule> named = generations_rule_named(name);
  if (!named) return std::nullopt;
  return RuleAccess::on_grid(*named, grid);
}

}  // namespace swarlife
