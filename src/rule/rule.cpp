#include "swarlife/rule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <vector>

#include "rule/spelling.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// The cells that make up an index into a MAP rule's table, highest bit first, as bits of ours.
std::vector<unsigned> map_cells(std::size_t characters) {
  if (characters == 86) return {256, 128, 64, 32, 16, 8, 4, 2, 1};
  if (characters == 22) return {2, 1, 32, 16, 8, 256, 128};
  if (characters == 6) return {128, 32, 16, 8, 2};
  return {};
}

bool is_map_data(std::string_view digits) {
  return !map_cells(digits.size() - (digits.ends_with("==") ? 2 : 0)).empty();
}

SpelledTable parse_map(std::string_view digits) {
  constexpr std::string_view base64 =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  if (digits.ends_with("==")) digits.remove_suffix(2);
  const std::vector<unsigned> cells = map_cells(digits.size());
  if (cells.empty() || !consists_of(digits, base64)) {
    throw Error("MAP takes 86, 22 or 6 base64 characters");
  }
  SpelledTable rule{{}, "MAP" + std::string(digits)};
  for (unsigned index = 0; index < rule.table.size(); ++index) {
    unsigned entry = 0;
    for (const unsigned cell : cells) entry = 2 * entry + ((index & cell) != 0 ? 1 : 0);
    rule.table[index] = (base64.find(digits[entry / 6]) >> (5 - entry % 6) & 1) != 0;
  }
  // In all three sizes the last character holds two entries and four spare bits.
  rule.text.back() = base64[base64.find(digits.back()) & 0x30];
  return rule;
}

SpelledTable parse_wolfram(std::string_view digits) {
  unsigned number = 1;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (number > 254 || number % 2 != 0) throw Error("a W rule takes an even number up to 254");
  SpelledTable rule{{}, fmt::format("W{}", number)};
  for (unsigned index = 0; index < rule.table.size(); ++index) {
    rule.table[index] = (index & centre_bit) != 0 || (number >> (index >> 6) & 1) != 0;
  }
  return rule;
}

void require_two_states(std::string_view states) {
  if (states == "2") return;
  throw Error(
      fmt::format("it is a Generations rule with {} states, and only two-state rules are "
                  "supported",
                  states.substr(0, 9)));
}

/// Removes the state count from `23/3/2`, `b3/s23/c2`, `g2b3s23` or `map.../2`.
std::string without_state_count(std::string text) {
  const std::string lower = lowercase(text);
  std::string_view rest = lower;
  if (take_prefix(rest, "g") && !rest.empty() && is_digit(rest[0])) {
    require_two_states(take_digits(rest));
    return std::string(rest);
  }
  const std::size_t slash = lower.rfind('/');
  // A slash is also a digit of base64.
  if (slash == npos || (lower.starts_with("map") && is_map_data(text.substr(3)))) return text;
  const bool follows_rule = lower.starts_with("map")
                                ? !map_cells(lower.find_last_not_of('=', slash - 1) - 2).empty()
                                : std::count(lower.begin(), lower.end(), '/') == 2;
  rest = std::string_view(lower).substr(slash + 1);
  if (rest.starts_with('c') || rest.starts_with('g')) rest.remove_prefix(1);
  const std::string_view states = take_digits(rest);
  if (!follows_rule || states.empty()) return text;
  require_two_states(states);
  return text.erase(slash).append(rest);
}

void refuse_other_families(std::string_view lower) {
  if (lower.find(',') != npos && (lower[0] == 'r' || is_digit(lower[0]))) {
    throw Error("Larger than Life rules are not supported, only two states on 3x3 cells");
  }
  const std::size_t second = lower.starts_with('b') || lower.starts_with('s') ? 1 : 0;
  const std::size_t counts = lower.find_first_not_of("bs", second);
  if (counts != npos && is_letter(lower[counts]) && lower.substr(counts) != "h" &&
      lower.substr(counts) != "v") {
    throw Error(
        "it is no known name of a two-state rule; rule tables and other multi-state rules are not "
        "supported");
  }
}

SpelledTable parse_table(std::string_view text) {
  if (text.empty()) throw Error("it is empty");
  if (const std::string_view named = rule_named(text); !named.empty()) {
    return parse_birth_survival(named);
  }
  if (name_key(text).ends_with("investigator")) throw Error("Investigator rules are not supported");
  const std::string two_state = without_state_count(std::string(text));
  std::string_view rest = two_state;
  if (take_prefix(rest, "map")) return parse_map(rest);
  const std::string lower = lowercase(two_state);
  if (take_prefix(rest, "w") && consists_of(rest, "0123456789")) return parse_wolfram(rest);
  refuse_other_families(lower);
  return parse_birth_survival(lower);
}

std::string without_blanks(std::string_view text) {
  std::string packed = without_typography(text);
  std::erase_if(packed, is_blank);
  // The punctuation of the header or the sentence that the rule was copied from.
  packed.erase(packed.find_last_not_of(",;.") + 1);
  return packed;
}

/// The part before the grid, without `History` or `Super`.
std::string_view base_of(std::string_view packed) {
  const std::string_view name = packed.substr(0, packed.find(':'));
  const std::string lower = lowercase(name);
  if (lower.starts_with("map") && !map_cells(name.size() - 3).empty()) return name;
  for (const std::string_view suffix : {"history", "super"}) {
    if (lower.ends_with(suffix) && lower != suffix) {
      return name.substr(0, name.size() - suffix.size());
    }
  }
  return name;
}

}  // namespace

bool has_marked_states(std::string_view rule_text) {
  const std::string packed = without_blanks(rule_text);
  return base_of(packed).size() < std::min(packed.find(':'), packed.size());
}

Rule::Rule() : text_("B3/S23") {
  static const Table life = life_table();
  table_ = life;
}

Rule Rule::parse(std::string_view text) {
  const std::string packed = without_blanks(text);
  const std::size_t colon = packed.find(':');
  Rule rule;
  try {
    const SpelledTable spelled = parse_table(base_of(packed));
    if (colon != npos) rule.grid_ = parse_grid(lowercase(packed.substr(colon + 1)));
    rule.table_ = spelled.table;
    rule.text_ = spelled.text + grid_text(rule.grid_);
  } catch (const Error& error) {
    throw Error(fmt::format("cannot use the rule {}: {}", excerpt(text), error.what()));
  }
  return rule;
}

}  // namespace swarlife
