#include <fmt/core.h>

#include <vector>

#include "rule/spelling.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

constexpr std::string_view base64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The cells that make up an index into a MAP rule's table, highest bit first, as bits of ours.
std::vector<unsigned> map_cells(std::string_view digits, MapOrder order) {
  if (digits.ends_with("==")) digits.remove_suffix(2);
  if (digits.size() == 86) return {256, 128, 64, 32, 16, 8, 4, 2, 1};
  if (digits.size() == 22 && order == MapOrder::two_states) return {2, 1, 32, 16, 8, 256, 128};
  if (digits.size() == 22) return {256, 128, 32, 16, 8, 2, 1};
  if (digits.size() == 6) return {128, 32, 16, 8, 2};
  return {};
}

SpelledTable parse_map(std::string_view digits, MapOrder order) {
  const std::vector<unsigned> cells = map_cells(digits, order);
  if (digits.ends_with("==")) digits.remove_suffix(2);
  if (cells.empty() || !consists_of(digits, base64)) {
    throw Error("MAP takes 86, 22 or 6 base64 characters");
  }
  SpelledTable rule{{}, "MAP" + std::string(digits), 0};
  for (const unsigned cell : cells) rule.neighbours |= cell & ~centre_bit;
  for (unsigned index = 0; index < rule.table.size(); ++index) {
    unsigned entry = 0;
    for (const unsigned cell : cells) entry = 2 * entry + ((index & cell) != 0 ? 1 : 0);
    rule.table[index] = (base64.find(digits[entry / 6]) >> (5 - entry % 6) & 1) != 0;
  }
  // In all three sizes the last character holds two entries and four spare bits.
  rule.text.back() = base64[base64.find(digits.back()) & 0x30];
  return rule;
}

SpelledTable parse_wolfram(std::int64_t number) {
  if (number > 254 || number % 2 != 0) throw Error("a W rule takes an even number up to 254");
  const auto lives = [&](unsigned index) {
    return (index & centre_bit) != 0 || (number >> (index >> 6) & 1) != 0;
  };
  return {table_where(lives), fmt::format("W{}", number)};
}

std::string map_text(const Table& table) {
  std::string text = "MAP";
  for (std::size_t first = 0; first < table.size(); first += 6) {
    unsigned digit = 0;
    for (std::size_t index = first; index < first + 6; ++index) {
      digit = 2 * digit + (index < table.size() && table[index] ? 1 : 0);
    }
    text += base64[digit];
  }
  return text;
}

}  // namespace

bool is_map(std::string_view text) {
  return take_prefix(text, "map") && !map_cells(text, MapOrder::two_states).empty();
}

SpelledTable parse_two_states(std::string_view text, MapOrder order) {
  if (text.empty()) throw Error("it is empty");
  std::string_view rest = text;
  if (take_prefix(rest, "map")) return parse_map(rest, order);
  if (take_prefix(rest, "w") && number_in(rest)) return parse_wolfram(*number_in(rest));
  return parse_birth_survival(lowercase(text));
}

SpelledTable spelled_table(const Table& table) {
  const bool is_isotropic = RuleAccess::make(table, "").is_isotropic();
  return {table, is_isotropic ? isotropic_text(table) : map_text(table)};
}

Rule two_state_rule(const SpelledTable& rule) {
  // A hexagonal MAP that was read in the other order needs another spelling.
  const bool is_reordered = is_map(rule.text) && parse_two_states(rule.text).table != rule.table;
  return RuleAccess::make(rule.table, is_reordered ? map_text(rule.table) : rule.text,
                          rule.cell_shape(), rule.is_known_to_golly);
}

}  // namespace swarlife
