// MCell's one-dimensional games.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

#include "rule/families/mcell_fields.hpp"
#include "rule/ranges/range_rule.hpp"
#include "rule/spelling.hpp"
#include "rule/tables/transition.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// The new state of a cell, from a weighted count of the live cells in the row above.
struct RowRule {
  std::string name;
  int states;
  std::vector<int> weights;  ///< From left to right.
  std::vector<bool> lives;   ///< For each count.

  [[nodiscard]] int range() const { return static_cast<int>(weights.size() / 2); }
};

Rule as_wolfram_rule(const RowRule& rule) {
  unsigned code = 0;
  for (unsigned above = 0; above < 8; ++above) {
    int count = 0;
    for (unsigned i = 0; i < 3; ++i) count += (above >> (2 - i) & 1) != 0 ? rule.weights[i] : 0;
    code |= rule.lives[count] ? 1U << above : 0;
  }
  return two_state_rule(parse_two_states(fmt::format("W{}", code)));
}

Rule as_weighted_rule(const RowRule& rule) {
  const std::size_t side = rule.weights.size();
  std::vector<int> weights(side * side);
  std::ranges::copy(rule.weights, &weights[(side / 2 - 1) * side]);
  std::vector<std::size_t> births;
  for (std::size_t count = 0; count < rule.lives.size(); ++count) {
    if (rule.lives[count]) births.push_back(count);
  }
  return parse_range_rule(fmt::format("R{},C2,S0-{},B{},NW{:02X}", rule.range(),
                                      rule.lives.size() - 1, fmt::join(births, ","),
                                      fmt::join(weights, "")));
}

/// A summary is the cell's state, that of the cell above it, and the count, in base 256.
Rule as_diagram(const RowRule& rule) {
  using Summary = Transition::Summary;
  constexpr Summary base = most_states;
  std::vector<Offset> cells{{0, 0}};
  for (int dx = -rule.range(); dx <= rule.range(); ++dx) cells.push_back({dx, -1});
  const auto read = [rule](Summary so_far, Offset cell, int state) -> Summary {
    if (cell.dy == 0) return state;
    if (so_far % base != 0) return so_far;
    if (cell.dx == 0) so_far += state * base;
    return so_far + (state == 1 ? rule.weights[cell.dx + rule.range()] * base * base : 0);
  };
  const auto result = [rule](Summary all) {
    const auto above = static_cast<int>(all / base % base);
    if (all % base != 0) return static_cast<int>(all % base);
    if (above < 2 && rule.lives[all / base / base]) return 1;
    return above == 0 ? 0 : (above + 1) % rule.states;
  };
  return rule_of_transition({.name = rule.name, .states = rule.states, .is_known_to_golly = false},
                            {cells, read, result});
}

/// In one of Golly's notations if there is one. Its Larger than Life has no endless tube.
Rule spelled_row_rule(const RowRule& rule, const Grid& grid) {
  constexpr int heaviest_weight = 127;
  if (rule.lives[0]) throw Error("a one-dimensional rule must leave an empty row empty");
  if (rule.states == 2 && rule.range() == 1) return as_wolfram_rule(rule);
  const bool fits =
      std::ranges::max(rule.weights) <= heaviest_weight && is_bounded(grid) == is_finite(grid);
  return rule.states == 2 && fits ? as_weighted_rule(rule) : as_diagram(rule);
}

}  // namespace

Rule one_dimensional_binary(std::string_view text, const Grid& grid) {
  const MCellFields fields(text, "r w");
  const int range = fields.number("r", 1, 4);
  const std::string code = fields.text("w");
  if (!consists_of(code, lower_hex_digits)) throw Error("W takes a number in hexadecimal digits");
  RowRule rule{fmt::format("1-DBinary,R{},W{}", range, code), 2, {}, {}};
  for (int bit = 2 * range; bit >= 0; --bit) rule.weights.push_back(1 << bit);
  rule.lives.resize(std::size_t{2} << 2 * range);
  for (std::size_t bit = 0; bit < 4 * code.size(); ++bit) {
    if ((lower_hex_digits.find(code[code.size() - 1 - bit / 4]) >> bit % 4 & 1) == 0) continue;
    if (bit >= rule.lives.size()) throw Error("the number behind W is too large for the range");
    rule.lives[bit] = true;
  }
  return spelled_row_rule(rule, grid);
}

Rule one_dimensional_totalistic(std::string_view text, const Grid& grid) {
  const MCellFields fields(text, "r c m s b");
  const int range = fields.number("r", 1, 10);
  const int middle = fields.number("m", 0, 1);
  // The cell straight above outweighs all others, so that the count tells whether it is alive.
  const int heavy = 2 * range + 1;
  RowRule rule{"1-DTotalistic," + std::string(text), fields.states("c"), std::vector<int>(heavy, 1),
               std::vector<bool>(std::size_t{2} * heavy)};
  rule.weights[range] = heavy;
  for (const int count : fields.numbers("b")) {
    if (count >= 0 && count < heavy) rule.lives[count] = true;
  }
  for (const int count : fields.numbers("s")) {
    if (count >= middle && count - middle < heavy) rule.lives[heavy + count - middle] = true;
  }
  return spelled_row_rule(rule, grid);
}

}  // namespace swarlife
