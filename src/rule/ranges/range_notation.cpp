// The three notations of Larger than Life, as Golly's Help gives them.

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <span>
#include <string>
#include <utility>

#include "rule/families/phases.hpp"
#include "rule/ranges/range_rule.hpp"
#include "rule/spelling.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

constexpr std::string_view hex_digits = "0123456789ABCDEF";

/// A rule's parts, as they are written.
struct RangeSpelling {
  int range = 1;
  int states = 2;
  std::optional<int> middle;  // HROT has none.
  Counts survivals;
  Counts births;
  std::string shape = "M";  // All that follows N.

  [[nodiscard]] bool is_listed() const { return shape.starts_with('@') || shape.starts_with('W'); }

  [[nodiscard]] CellShape cell_shape() const {
    if (shape == "L" || (is_listed() && shape.ends_with('L'))) return CellShape::triangle;
    const bool is_hexagonal =
        shape == "H" || shape == "A" || shape == "3" || (is_listed() && shape.ends_with('H'));
    return is_hexagonal ? CellShape::hexagon : CellShape::square;
  }

  [[nodiscard]] std::string text() const {
    const auto list = [&](const Counts& counts) {
      std::string items;
      for (const auto [least, most] : counts) {
        items += fmt::format("{}{}", items.empty() ? "" : ",", least);
        if (middle || most > least) items += fmt::format("{}{}", middle ? ".." : "-", most);
      }
      return items;
    };
    return fmt::format("R{},C{},{}S{},B{}{}", range, states == 2 ? 0 : states,
                       middle ? fmt::format("M{},", *middle) : "", list(survivals), list(births),
                       middle || shape != "M" ? ",N" + shape : "");
  }
};

class RangeScanner {
 public:
  explicit RangeScanner(std::string_view text) : rest_(text) {}

  RangeSpelling read() {
    RangeSpelling rule = at_digit() ? read_five_numbers() : read_lettered();
    if (!rest_.empty()) throw Error(fmt::format("{} is no part of a rule", excerpt(rest_)));
    return rule;
  }

 private:
  [[nodiscard]] bool at_digit() const { return !rest_.empty() && is_digit(rest_[0]); }
  bool take(std::string_view lower) { return take_prefix(rest_, lower); }

  void expect(std::string_view written) {
    if (take(lowercase(written))) return;
    throw Error(
        fmt::format("'{}' should come {}, as in R5,C0,M1,S34..58,B34..45,NM or R2,C2,S6-9,B7",
                    written, rest_.empty() ? "next" : "before " + excerpt(rest_)));
  }

  int number(std::string_view what, int least = 0, int most = 2'000'000'000) {
    return number_between(at_digit() ? take_digits(rest_) : rest_, least, most, what);
  }

  static CountSpan span_of(int least, int most) {
    if (least <= most) return {least, most};
    throw Error(fmt::format("the counts from {} to {} run backwards", least, most));
  }

  CountSpan pair(std::string_view separator) {
    const int least = number("a count");
    expect(separator);
    return span_of(least, number("a count"));
  }

  Counts list() {
    Counts counts;
    while (at_digit()) {
      const int least = number("a count");
      counts.push_back(span_of(least, take("-") || take("..") ? number("a count") : least));
      if (rest_.size() > 1 && rest_[0] == ',' && is_digit(rest_[1])) take(",");
    }
    return in_order(counts);
  }

  RangeSpelling read_five_numbers() {
    RangeSpelling rule;
    rule.range = number("the range", 1, longest_range);
    rule.middle = 1;
    for (Counts* counts : {&rule.births, &rule.survivals}) {
      expect(",");
      *counts = {pair(",")};
    }
    return rule;
  }

  RangeSpelling read_lettered() {
    RangeSpelling rule;
    expect("R");
    rule.range = number("the range", 1, longest_range);
    expect(",C");
    rule.states = std::max(2, number("the number of states", 0, most_states));
    if (take(",m")) rule.middle = number("M", 0, 1);
    expect(",S");
    rule.survivals = rule.middle ? Counts{pair("..")} : list();
    expect(",B");
    rule.births = rule.middle ? Counts{pair("..")} : list();
    if (!take(",n")) return rule;
    rule.shape = std::exchange(rest_, {});
    for (char& c : rule.shape) c = is_letter(c) ? static_cast<char>(to_lower(c) - 'a' + 'A') : c;
    return rule;
  }

  std::string_view rest_;
};

unsigned hex_value(std::string_view digits) {
  unsigned value = 0;
  for (const char digit : digits) {
    if (hex_digits.find(digit) == npos) {
      throw Error(fmt::format("{} is no hexadecimal digit", excerpt({&digit, 1})));
    }
    value = 16 * value + hex_digits.find(digit);
  }
  return value;
}

/// A bit for each cell but the centre.
void read_custom(std::string_view digits, Weights& weights) {
  const std::size_t neighbours = weights.of_cells.size() - 1;
  if (digits.size() != neighbours / 4) {
    throw Error(fmt::format("N@ takes {} hexadecimal digits at this range, not {}", neighbours / 4,
                            digits.size()));
  }
  for (std::size_t i = 0; i < neighbours; ++i) {
    weights.of_cells[i < neighbours / 2 ? i : i + 1] =
        static_cast<std::int16_t>(hex_value(digits.substr(i / 4, 1)) >> (3 - i % 4) & 1);
  }
}

/// One or two digits for each cell, whose highest bit is the sign; then perhaps one for each state.
void read_weighted(std::string_view text, int states, Weights& weights) {
  const std::string_view digits = text.substr(0, text.find(','));
  const std::size_t cells = weights.of_cells.size();
  if (digits.size() != cells && digits.size() != 2 * cells) {
    throw Error(fmt::format("NW takes {} or {} hexadecimal digits at this range, not {}", cells,
                            2 * cells, digits.size()));
  }
  const std::size_t each = digits.size() / cells;
  const int sign = each == 1 ? 0x8 : 0x80;
  for (std::size_t i = 0; i < cells; ++i) {
    const auto value = static_cast<int>(hex_value(digits.substr(i * each, each)));
    weights.of_cells[i] = static_cast<std::int16_t>(value < sign ? value : sign - value);
  }
  if (digits.size() == text.size()) return;
  text.remove_prefix(digits.size() + 1);
  if (std::ssize(text) != states) {
    throw Error(fmt::format("there are {} states, but {} state weights", states, text.size()));
  }
  for (int state = 0; state < states; ++state) {
    weights.of_states[state] = static_cast<std::uint8_t>(hex_value(text.substr(state, 1)));
  }
}

/// Around a triangle that points down. A row has two of them for each step of the range.
Weights triangular_weights(int range) {
  if (2 * range > longest_range) throw Error("the triangular neighbourhood ends at range 250");
  return weights_where(2 * range, [&](int dx, int dy) {
    return std::abs(dy) <= range && std::abs(dx) <= 2 * range - (dy >= 0 ? dy : -dy - 1);
  });
}

/// What follows `NF`: how far away the four corners and the four edges are.
Weights far_weights(std::string_view text, int range) {
  const int corners =
      take_prefix(text, "c") ? number_between(take_digits(text), 1, longest_range, "C") : range;
  const int edges =
      take_prefix(text, "e") ? number_between(take_digits(text), 1, longest_range, "E") : range;
  if (!text.empty())
    throw Error(fmt::format("{} is no part of the neighbourhood NF", excerpt(text)));
  return weights_where(std::max(corners, edges), [&](int dx, int dy) {
    return dx * dy == 0 ? std::abs(dx + dy) == edges
                        : std::abs(dx) == corners && std::abs(dy) == corners;
  });
}

Weights weights_of(const RangeSpelling& rule) {
  std::string_view shape = rule.shape;
  if (shape == "L") return triangular_weights(rule.range);
  if (shape.starts_with('F')) return far_weights(shape.substr(1), rule.range);
  if (shape == "G" && rule.range > 50) throw Error("the Gaussian neighbourhood ends at range 50");
  std::optional<Weights> weights;
  if (rule.is_listed() || shape.size() == 1) {
    weights = weights_of_shape(rule.is_listed() ? 'M' : shape[0], rule.range);
  }
  if (!weights) {
    throw Error(fmt::format(
        "there is no neighbourhood {}; N takes one of M N C 2 B D + X * # H A 3 L F G W @",
        excerpt(shape)));
  }
  if (!rule.is_listed()) return std::move(*weights);
  if (rule.cell_shape() != CellShape::square) shape.remove_suffix(1);
  if (shape[0] == '@') read_custom(shape.substr(1), *weights);
  if (shape[0] == 'W') read_weighted(shape.substr(1), rule.states, *weights);
  return std::move(*weights);
}

/// The limits for counts in which the centre has the weight that `weights` gives it.
RangeRule::Limits limits_of(const RangeSpelling& rule, const Weights& weights) {
  // Weights of their own count the centre whatever M says, and the Gaussian adds M to its own.
  const int middle = rule.middle.value_or(0);
  const int surplus =
      rule.shape[0] == 'W' ? 0 : (rule.shape[0] == 'G' ? 0 : weights.at(0, 0)) - middle;
  const std::int64_t most = weights.possible_counts().most - surplus;
  for (const Counts* counts : {&rule.survivals, &rule.births}) {
    if (counts->empty() || counts->back().most <= most + (rule.shape[0] == 'W' ? middle : 0))
      continue;
    throw Error(fmt::format("the count {} is out of range: the neighbourhood's ends at {}",
                            counts->back().most, most));
  }
  RangeRule::Limits limits{rule.births, rule.survivals};
  for (CountSpan& span : limits.survivals) span = {span.least + surplus, span.most + surplus};
  return limits;
}

bool is_isotropic(const Weights& weights) {
  for (int dy = 0; dy <= weights.range; ++dy) {
    for (int dx = -weights.range; dx <= weights.range; ++dx) {
      const int weight = weights.at(dx, dy);
      if (weight != weights.at(dx, -dy) || weight != weights.at(dy, dx)) return false;
    }
  }
  return true;
}

bool is_hex_isotropic(const Weights& weights) {
  const auto at = [&](int dx, int dy) {
    return std::abs(dx) <= weights.range ? weights.at(dx, dy) : 0;
  };
  for (int dy = -weights.range; dy <= weights.range; ++dy) {
    for (int dx = -weights.range; dx <= weights.range; ++dx) {
      // A sixth of a turn, and a mirror.
      if (at(dx, dy) != at(dx - dy, dx) || at(dx, dy) != at(dy, dx)) return false;
    }
  }
  return true;
}

/// The rule as a table of 3x3 cells, if it has range 1 and counts no decaying state.
std::optional<Table> table_of(const Weights& weights, const RangeRule::Limits& limits) {
  const auto decaying = std::span(weights.of_states).subspan(2);
  if (weights.range > 1 || std::ranges::max(decaying) != 0) return std::nullopt;
  return table_where([&](unsigned index) {
    int count = 0;
    for (int i = 0; i < 9; ++i)
      count += weights.of_cells[i] * weights.of_states[index >> (8 - i) & 1];
    return holds_count((index & centre_bit) != 0 ? limits.survivals : limits.births, count);
  });
}

}  // namespace

Grid grid_for_range(Grid grid, int range) {
  if (!has_straight_edges(grid)) {
    throw Error("Larger than Life runs only on a plane or on a torus without a shift");
  }
  grid.width = std::max<std::int64_t>(grid.width, std::int64_t{2} * range);
  grid.height = std::max<std::int64_t>(grid.height, std::int64_t{2} * range);
  return grid;
}

bool is_range_notation(std::string_view text) {
  take_prefix(text, "r");
  return !take_digits(text).empty() && text.starts_with(',');
}

Rule parse_range_rule(std::string_view text) {
  const RangeSpelling spelling = RangeScanner(text).read();
  Weights weights = weights_of(spelling);
  const RangeRule::Limits limits = limits_of(spelling, weights);
  if (spelling.states > 2 && holds_count(limits.births, weights.total(0))) {
    throw Error("with more than two states, empty space must stay empty (no B0)");
  }
  RuleFacts facts{
      .family = Rule::Family::larger_than_life,
      .name = spelling.text(),
      .states = spelling.states,
      .range = weights.range,
      .isotropic = is_isotropic(weights),
      .colours = spelling.states == 2
                     ? gradient_colours(2, {255, 255, 255})
                     : gradient_colours(spelling.states, {255, 255, 0}, {255, 0, 0}),
      .hex_isotropic = spelling.cell_shape() == CellShape::hexagon && is_hex_isotropic(weights),
      .cell_shape = spelling.cell_shape(),
      .is_known_to_golly = !spelling.shape.starts_with('F'),
      .has_live_background = holds_count(limits.births, weights.total(0))};
  if (facts.cell_shape == CellShape::triangle) return triangular_rule(facts, weights, limits);
  const std::optional<Table> table = table_of(weights, limits);
  if (table && spelling.states == 2) {
    return RuleAccess::make(*table, facts.name, facts.cell_shape, facts.is_known_to_golly);
  }
  const bool is_generations = table && spelling.shape.find(',') == npos;
  if (is_generations) {
    RangeSpelling base = spelling;
    base.states = 2;
    facts.family = Rule::Family::generations;
    facts.base_name = base.text();
  }
  return RuleAccess::make(RangeRule::make(facts, std::move(weights), limits),
                          is_generations ? *table : Table{});
}

}  // namespace swarlife
