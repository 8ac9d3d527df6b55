// Generations: a two-state rule in which a cell that dies counts up through the other states before
// it is 0 again. Meanwhile it is no neighbour, and nothing is born there.

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <memory>

#include "rule/definition.hpp"
#include "rule/spelling.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

class GenerationsDefinition final : public RuleDefinition {
 public:
  GenerationsDefinition(const RuleFacts& facts, const Table& table)
      : RuleDefinition(facts), table_(table) {}

  [[nodiscard]] std::uint8_t next(Neighbourhood cells) const override {
    const int state = cells.at(0, 0);
    if (state > 1) return static_cast<std::uint8_t>((state + 1) % facts().states);
    unsigned alive = 0;
    for (int dy = -1; dy <= 1; ++dy) {
      for (int dx = -1; dx <= 1; ++dx) alive = 2 * alive + (cells.at(dx, dy) == 1 ? 1 : 0);
    }
    return static_cast<std::uint8_t>(table_[alive] ? 1 : 2 * state);
  }

  [[nodiscard]] bool acts_like(const RuleDefinition& /*other*/) const override { return true; }

 private:
  Table table_;
};

/// Golly's spelling: `B2/S345H` with 4 states is `345/2/4H`.
std::string generations_text(std::string_view base, int states) {
  if (!base.starts_with('B')) return fmt::format("{}/{}", base, states);
  const std::size_t slash = base.find('/');
  const std::size_t end = std::min(base.find_first_of("HV"), base.size());
  return fmt::format("{}/{}/{}{}", base.substr(slash + 2, end - slash - 2),
                     base.substr(1, slash - 1), states, base.substr(end));
}

}  // namespace

std::optional<CountedText> split_state_count(std::string_view text) {
  std::string_view rest = text;
  if (take_prefix(rest, "g") && !rest.empty() && is_digit(rest[0])) {
    const std::string_view states = take_digits(rest);
    take_prefix(rest, "/");
    return CountedText{std::string(rest), std::string(states)};
  }
  const std::string lower = lowercase(text);
  const bool is_mapped = lower.starts_with("map");
  const std::size_t cut = lower.find_last_of(is_mapped ? "/" : "/_g");
  if (cut == npos || is_map(text)) return std::nullopt;
  const std::size_t front_size =
      lower[cut] == 'g' && cut > 0 && lower[cut - 1] == '/' ? cut - 1 : cut;
  const std::string_view front = text.substr(0, front_size);
  rest = text.substr(cut + 1);
  const bool is_labelled = lower[cut] == 'g' || (!is_mapped && take_prefix(rest, "c"));
  const std::string_view states = take_digits(rest);
  // In `23/3` the last number is no count.
  const bool is_whole_rule =
      is_mapped ? is_map(front)
                : is_labelled || lower.starts_with('w') || front.find_first_of("/_") != npos;
  if (states.empty() || !is_whole_rule || (rest.size() > 1 && lowercase(rest) != "ht"))
    return std::nullopt;
  return CountedText{std::string(front).append(rest), std::string(states)};
}

Rule generations_rule(const SpelledTable& base, int states) {
  if (states < 2 || states > most_states) throw Error("a Generations rule has 2 to 256 states");
  Rule plain = two_state_rule(base);
  if (states == 2) return plain;
  if (base.table[0]) throw Error("a Generations rule cannot have B0");
  const RuleFacts facts{.family = Rule::Family::generations,
                        .name = generations_text(base.text, states),
                        .base_name = plain.text(),
                        .states = states,
                        .isotropic = plain.is_isotropic(),
                        .colours = gradient_colours(states),
                        .cell_shape = base.cell_shape(),
                        .is_known_to_golly = base.is_known_to_golly};
  return RuleAccess::make(std::make_shared<GenerationsDefinition>(facts, base.table), base.table);
}

std::optional<Rule> parse_generations(std::string_view text) {
  const std::optional<CountedText> split = split_state_count(text);
  if (!split) return std::nullopt;
  int states = 0;
  std::from_chars(split->states.data(), split->states.data() + split->states.size(), states);
  return generations_rule(parse_two_states(split->rule, MapOrder::more_states), states);
}

}  // namespace swarlife
