// From a rule's text to the rule. What a text means is decided in this order: a notation, a rule
// file of the user's, a well-known name, and a rule file that is installed or built in.

#include "swarlife/rule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "rule/families/families.hpp"
#include "rule/marks.hpp"
#include "rule/ranges/range_rule.hpp"
#include "rule/spelling.hpp"
#include "rule/tables/rule_file.hpp"
#include "support/budget.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// The first that knows a text reads it. What none knows is a rule of two states.
constexpr std::array notations{parse_margolus,   parse_partitioned, parse_lifelib_range,
                               parse_bsfkl,      parse_triangular,  parse_extended_generations,
                               parse_generations};

std::string without_blanks(std::string_view text) {
  std::string packed = without_typography(text);
  // A blank tells `Hex Life` from `HexLife`.
  const std::string name(trimmed(std::string_view(packed).substr(0, packed.find(':'))));
  std::erase_if(packed, is_blank);
  if (const std::string_view front = std::string_view(packed).substr(0, packed.find(':'));
      front != name && is_rule_name(name) && rule_named(front) != rule_named(name)) {
    packed.replace(0, front.size(), name);
  }
  // The punctuation of the header or the sentence that the rule was copied from.
  packed.erase(packed.find_last_not_of(",;.") + 1);
  return packed;
}

/// What stands in front of the grid. One of the names has a colon of its own.
std::string_view name_in(std::string_view packed) {
  const std::size_t colon = packed.find(':');
  if (colon == npos || colon + 1 == packed.size() || !is_digit(packed[colon + 1]))
    return packed.substr(0, colon);
  const std::string_view longer = packed.substr(0, packed.find(':', colon + 1));
  return is_rule_name(longer) ? longer : packed.substr(0, colon);
}

Grid grid_in(std::string_view packed) {
  packed.remove_prefix(name_in(packed).size());
  return packed.empty() ? Grid{} : parse_grid(lowercase(packed.substr(1)));
}

enum class RuleSuffix { none, history, super, investigator };

RuleSuffix take_suffix(std::string_view& name) {
  if (is_map(name)) return RuleSuffix::none;
  const std::string lower = lowercase(name);
  for (const auto& [text, suffix] : {std::pair{std::string_view("history"), RuleSuffix::history},
                                     {"super", RuleSuffix::super},
                                     {"investigator", RuleSuffix::investigator}}) {
    if (lower.ends_with(text) && lower != text) {
      name.remove_suffix(text.size());
      return suffix;
    }
  }
  return RuleSuffix::none;
}

/// Whether well-known names may stand for rules, or only notations count.
enum class Names : bool { unknown, known };

Rule parse_suffixed(std::string_view base, RuleSuffix suffix, Names names) {
  // To Golly these are notations, which no file replaces.
  if (lowercase(base) == "life" ||
      (lowercase(base) == "state" && suffix == RuleSuffix::investigator))
    base = "B3/S23";
  if (names == Names::known && is_rule_name(base)) base = rule_named(base);
  const std::optional<CountedText> counted = split_state_count(base);
  if ((counted && counted->states != "2") || base.find_first_of(",|") != npos ||
      parse_triangular(base)) {
    throw Error("History, Super and Investigator need a two-state rule of 3x3 cells");
  }
  const SpelledTable table =
      parse_two_states(counted ? counted->rule : base, MapOrder::more_states);
  if (suffix == RuleSuffix::investigator) return investigator_rule(table);
  return marked_rule(table,
                     suffix == RuleSuffix::history ? Rule::Family::history : Rule::Family::super);
}

void refuse_random(std::string_view name) {
  const std::string lower = lowercase(name);
  const std::size_t chance = lower.rfind(",p");
  if (chance != npos && consists_of(lower.substr(chance + 2), "0123456789.,")) {
    throw Error("random rules are not supported");
  }
}

/// Whether the text is a word, rather than a notation with a mistake in it.
bool is_word(std::string_view name) {
  const std::string lower = lowercase(name);
  const bool is_numbered =
      lower.size() > 1 && consists_of(lower.substr(0, 1), "wgr") && is_digit(lower[1]);
  if (is_numbered || lower.starts_with("map") || lower.find_first_of("/,|") != npos) return false;
  const std::string rest = lower.substr(std::min(lower.find_first_not_of("bs"), lower.size()));
  return !rest.empty() && is_letter(rest[0]) && rest != "h" && rest != "ht" && rest != "v";
}

Rule parse_notation(std::string_view name, const Grid& grid, Names names);

/// On the unbounded plane, whatever `grid` is. A mere word gives none and no exception, which would
/// take a twentieth of a short run under a rule file.
std::optional<Rule> parse_unless_word(std::string_view name, const Grid& grid, Names names) {
  if (names == Names::known) {
    if (is_rule_name(name)) name = rule_named(name);
    if (std::optional<Rule> rule = parse_von_neumann(name)) return *rule;
  }
  if (const std::size_t bar = name.find('|'); bar != npos) {
    if (name.rfind('|') != bar) throw Error("only two rules can alternate");
    const Rule first = parse_notation(name.substr(0, bar), grid, names);
    const Rule second = parse_notation(name.substr(bar + 1), grid, names);
    if ((first.text() + second.text()).find('|') != npos)
      throw Error("only two rules can alternate");
    return alternating_rule(first, second);
  }
  refuse_random(name);
  if (const RuleSuffix suffix = take_suffix(name); suffix != RuleSuffix::none) {
    return parse_suffixed(name, suffix, names);
  }
  if (is_range_notation(name)) return parse_range_rule(name);
  if (std::optional<Rule> rule = parse_mcell_game(name, grid)) return *rule;
  for (const auto parse : notations) {
    if (std::optional<Rule> rule = parse(name)) return *rule;
  }
  return is_word(name) ? std::nullopt : std::optional(two_state_rule(parse_two_states(name)));
}

Rule parse_notation(std::string_view name, const Grid& grid, Names names) {
  if (std::optional<Rule> rule = parse_unless_word(name, grid, names)) return *rule;
  throw Error(fmt::format("{} is no known name", excerpt(name)));
}

std::optional<Rule> if_notation(std::string_view name, const Grid& grid, Names names) {
  try {
    return parse_unless_word(name, grid, names);
  } catch (const MemoryError&) {
    throw;
  } catch (const Error&) {
    return std::nullopt;
  }
}

Rule rule_called(std::string_view name, const Grid& grid, const RuleSearch& search) {
  if (name.empty() || name.find_first_of("/,|") != npos)
    return parse_notation(name, grid, Names::known);
  std::optional<Rule> rule = if_notation(name, grid, Names::unknown);
  if (!rule) rule = find_rule_file(name, search, RulePlaces::the_users);
  // Golly has files for a few well-known rules, which run faster as what they are.
  if (!rule) rule = if_notation(name, grid, Names::known);
  if (!rule) rule = find_rule_file(name, search, RulePlaces::installed);
  // lifelib puts an x in front of the name of a rule file.
  for (const RulePlaces places : {RulePlaces::the_users, RulePlaces::installed}) {
    if (!rule && name.starts_with('x')) rule = find_rule_file(name.substr(1), search, places);
  }
  if (rule) return *rule;
  std::string_view base = name;
  take_suffix(base);
  if (is_word(name) && !is_rule_name(base))
    throw Error("it is no known name, and no rule file goes by it");
  return parse_notation(name, grid, Names::known);  // It throws the cause.
}

/// Throws Error if the rule cannot run on the grid.
Rule placed_on(const Rule& rule, Grid grid) {
  if (is_bounded(grid) && is_range_notation(rule.text())) grid = grid_for_range(grid, rule.range());
  if (is_bounded(grid) && (rule.range() > 1 || rule.has_parity())) {
    if (!has_straight_edges(grid))
      throw Error("this rule runs only on a plane or on a torus without a shift");
    for (const std::int64_t side : {grid.width, grid.height}) {
      if (rule.has_parity() && grid.kind == Grid::Kind::torus && side % 2 != 0) {
        throw Error("a torus of blocks or triangles needs even sides");
      }
      if (side != 0 && side < std::int64_t{2} * rule.range()) {
        throw Error(
            fmt::format("this rule needs a grid with sides of {} at least", 2 * rule.range()));
      }
    }
  }
  Rule placed = RuleAccess::on_grid(rule, grid);
  require_finite_grid_if_needed(placed);
  return placed;
}

template <class Parse>
auto naming_the_rule(std::string_view text, Parse parse) {
  try {
    return parse(without_blanks(text));
  } catch (const Error& error) {
    rethrow_behind(fmt::format("cannot use the rule {}: ", excerpt(text)), error);
  }
}

}  // namespace

bool has_marked_states(std::string_view rule_text) {
  const std::string packed = without_blanks(rule_text);
  std::string_view name = name_in(packed);
  const RuleSuffix suffix = take_suffix(name);
  return suffix == RuleSuffix::history || suffix == RuleSuffix::super;
}

bool may_name_a_file(std::string_view text) {
  const std::string packed = without_blanks(text);
  const std::string_view name = name_in(packed);
  return !name.empty() && name.find_first_of("/,|") == npos &&
         !if_notation(name, {}, Names::unknown);
}

std::optional<Rule> well_known_rule(std::string_view text) {
  const std::string packed = without_blanks(text);
  std::string_view base = name_in(packed);
  take_suffix(base);
  const std::optional<Rule> rule =
      is_rule_name(base) ? if_notation(name_in(packed), {}, Names::known) : std::nullopt;
  return rule ? std::optional(RuleAccess::on_grid(*rule, grid_of(text))) : std::nullopt;
}

Grid grid_of(std::string_view text) { return naming_the_rule(text, grid_in); }

Rule parse_rule(std::string_view text, RuleSearch search) {
  if (const std::size_t file = text.find("\n@RULE"); file != npos) {
    search.own_file = text.substr(file + 1);
    text = text.substr(0, file);
  }
  return naming_the_rule(text, [&](std::string_view packed) {
    const Grid grid = grid_in(packed);
    return placed_on(rule_called(name_in(packed), grid, search), grid);
  });
}

Rule::Rule() : text_("B3/S23") {
  static const Table life = life_table();
  table_ = life;
}

Rule Rule::parse(std::string_view text) { return parse_rule(text, {}); }

}  // namespace swarlife
