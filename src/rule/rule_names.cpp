#include <algorithm>
#include <iterator>
#include <vector>

#include "rule/spelling.hpp"
#include "support/text.hpp"

namespace swarlife {
namespace {

constexpr std::string_view rule_name_table =
#include "rule/rule_names.inc"
    ;

struct NamedRule {
  std::string_view name;
  std::string_view text;
};

/// Leaves out what people spell in many ways. Signs count, so `Conway++` is not `Conway`.
std::string rule_name_key(std::string_view name) {
  constexpr std::string_view curly_apostrophe = "\u2019";
  std::string key;
  for (bool joins_words = false; !name.empty();) {
    if (name.starts_with(curly_apostrophe)) {
      name.remove_prefix(curly_apostrophe.size());
      continue;
    }
    const char c = to_lower(name[0]);
    name.remove_prefix(1);
    const bool is_hyphen = c == '-' && joins_words && name.find_first_not_of(" -") != npos;
    const bool is_in_word = is_letter(c) || is_digit(c);
    if (is_hyphen || (!is_in_word && std::string_view(" _'./()").find(c) != npos)) continue;
    if (c == '&') {
      key += "and";
    } else {
      key += c;
    }
    joins_words = is_in_word;
  }
  return key;
}

std::vector<NamedRule> read_rule_names() {
  std::vector<NamedRule> rules;
  rules.reserve(
      std::ranges::count_if(rule_name_table, [](char c) { return c == '\n' || c == ';'; }));
  for (std::string_view rest = rule_name_table; !rest.empty();) {
    std::string_view line = take_until(rest, '\n');
    if (line.starts_with('#')) continue;
    const std::string_view text = take_until(line, ' ');
    while (!line.empty()) rules.push_back({trimmed(take_until(line, ';')), text});
  }
  return rules;
}

}  // namespace

std::string_view rule_named(std::string_view name) {
  // Most texts are notations, for which the table need not be read.
  if (name.find(',') != npos || name.find("/S") != npos) return {};
  static const std::vector<NamedRule> rules = read_rule_names();
  const std::string key = rule_name_key(name);
  std::vector<NamedRule> found;
  // Making every name's key would take a tenth of a short run. A name starts as its key does.
  std::ranges::copy_if(rules, std::back_inserter(found), [&](const NamedRule& rule) {
    return key.starts_with(to_lower(rule.name[0])) && rule_name_key(rule.name) == key;
  });
  if (found.empty()) return {};
  // A few names differ only in case, and then it must be right.
  for (const NamedRule& rule : found) {
    if (rule.name == name) return rule.text;
  }
  const bool agree =
      std::ranges::all_of(found, [&](const NamedRule& rule) { return rule.text == found[0].text; });
  return agree ? found[0].text : "";
}

}  // namespace swarlife
