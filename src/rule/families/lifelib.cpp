// The families and spellings of lifelib and Catagolue.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "rule/families/families.hpp"
#include "rule/ranges/range_rule.hpp"
#include "rule/tables/transition.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// The digits behind each of the letters, if the text is just that.
std::optional<std::vector<std::string_view>> digits_behind(std::string_view letters,
                                                           std::string_view text) {
  std::vector<std::string_view> parts;
  for (std::size_t i = 0; i < letters.size(); ++i) {
    if (i > 0) take_prefix(text, "/");
    if (!take_prefix(text, letters.substr(i, 1))) return std::nullopt;
    parts.push_back(take_digits(text));
  }
  return text.empty() ? std::optional(parts) : std::nullopt;
}

/// Bit k from the right stands for k + 1 neighbours.
std::vector<std::size_t> counts_in_hex(std::string_view digits) {
  std::vector<std::size_t> counts;
  for (std::size_t bit = 0; bit < 4 * digits.size(); ++bit) {
    const std::size_t value = lower_hex_digits.find(digits[digits.size() - 1 - bit / 4]);
    if ((value >> bit % 4 & 1) != 0) counts.push_back(bit + 1);
  }
  return counts;
}

/// For each state of an extended Generations rule, whether it is active.
std::vector<bool> active_states(const std::vector<std::string_view>& runs) {
  std::vector<bool> active{false};
  for (std::size_t i = 0; i < runs.size(); ++i) {
    active.insert(active.end(),
                  number_between(runs[i], i == 0 ? 0 : 1, most_states - 1, "a run of states"),
                  i % 2 == 0);
    if (active.size() > most_states) throw Error("a rule has at most 256 states");
  }
  if (active.size() < 2) throw Error("a rule has two states at least");
  return active;
}

}  // namespace

std::optional<Rule> parse_bsfkl(std::string_view text) {
  static constexpr std::string_view letters = "bsfkl";
  const auto parts = digits_behind(letters, text);
  if (!parts) return std::nullopt;
  std::string name;
  std::array<unsigned, letters.size()> sets{};
  for (std::size_t i = 0; i < sets.size(); ++i) {
    if ((*parts)[i].find('9') != npos) throw Error("a cell has only 8 neighbours, not 9");
    for (const char digit : (*parts)[i]) sets[i] |= 1U << (digit - '0');
    name += letters[i];
    for (int count = 0; count <= 8; ++count)
      name.append(sets[i] >> count & 1, static_cast<char>('0' + count));
  }
  // A summary's hexadecimal digits are the cell's state and its neighbours in states 1 and 2.
  const auto read = [](Transition::Summary so_far, Offset cell, int state) {
    return so_far + (cell == Offset{} ? state : state == 0 ? 0 : 1 << 4 * state);
  };
  const auto result = [sets](Transition::Summary all) {
    const auto holds = [&](char letter, int state) {
      return (sets[letters.find(letter)] >> (all >> 4 * state) % 16 & 1) != 0;
    };
    if (all % 16 == 0) return holds('b', 1) && holds('f', 2) ? 1 : 0;
    if (all % 16 == 1) return holds('k', 2) ? 0 : holds('s', 1) ? 1 : 2;
    return holds('l', 1) ? 0 : 2;
  };
  return rule_of_transition(
      {.name = name, .states = 3, .isotropic = true, .is_known_to_golly = false},
      {offsets_within(1), read, result});
}

std::optional<Rule> parse_extended_generations(std::string_view text) {
  const std::string lower = lowercase(text);
  const std::size_t cut = lower.find('d');
  if (!lower.starts_with('b') || cut == npos || lower.find('s') > cut) return std::nullopt;
  const std::string_view tail = std::string_view(lower).substr(cut + 1);
  if ((tail.empty() || tail == "p") && lower.find_first_of("012345678") < cut) {
    throw Error("deficient rules are not supported");
  }
  if (!consists_of(tail, "0123456789-")) return std::nullopt;
  const SpelledTable base =
      parse_birth_survival(lower.substr(0, lower[cut - 1] == '/' ? cut - 1 : cut));
  const std::vector<std::string_view> runs = split_words(tail, "-");
  const std::vector<bool> active = active_states(runs);
  std::string name = lowercase(base.text);
  std::erase(name, '/');
  const Rule plain = two_state_rule(base);
  return rule_of_transition({.name = fmt::format("{}d{}", name, fmt::join(runs, "-")),
                             .states = static_cast<int>(active.size()),
                             .isotropic = plain.is_isotropic(),
                             .hex_isotropic = plain.is_hex_isotropic(),
                             .cell_shape = base.cell_shape(),
                             .is_known_to_golly = false},
                            generations_transition(base.table, active));
}

std::optional<Rule> parse_lifelib_range(std::string_view text) {
  const std::string lower = lowercase(text);
  std::string_view rest = lower;
  const std::string_view states = take_prefix(rest, "g") ? take_digits(rest) : "2";
  if (const auto parts = digits_behind("rbtst", rest); parts && !(*parts)[0].empty()) {
    const std::vector<std::string_view>& n = *parts;
    return parse_range_rule(
        fmt::format("R{},C{},M1,S{}..{},B{}..{},NM", n[0], states, n[3], n[4], n[1], n[2]));
  }
  const std::string_view range = take_prefix(rest, "r") ? take_digits(rest) : "";
  const std::size_t cut = rest.find('s');
  if (range.empty() || !rest.starts_with('b') || cut == npos) return std::nullopt;
  const bool survives_alone = rest.ends_with('z');
  const std::string_view births = rest.substr(1, cut - 1);
  const std::string_view survivals =
      rest.substr(cut + 1, rest.size() - cut - (survives_alone ? 2 : 1));
  const auto reach = static_cast<std::size_t>(number_between(range, 1, longest_range, "the range"));
  for (const std::string_view digits : {births, survivals}) {
    if (digits.size() == reach * (reach + 1) && consists_of(digits, lower_hex_digits)) continue;
    throw Error(fmt::format("at range {}, b and s take {} hexadecimal digits each", reach,
                            reach * (reach + 1)));
  }
  std::vector<std::size_t> surviving = counts_in_hex(survivals);
  if (survives_alone) surviving.push_back(0);
  return parse_range_rule(fmt::format("R{},C{},S{},B{}", range, states, fmt::join(surviving, ","),
                                      fmt::join(counts_in_hex(births), ",")));
}

}  // namespace swarlife
