// Generations: a two-state rule in which a cell that dies counts up through the other states before
// it is 0 again. Meanwhile it is no neighbour, and nothing is born there.

#include <fmt/core.h>

#include <algorithm>
#include <array>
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

struct CountedText {
  std::string rule;
  std::string states;
};

/// Takes the count out of `g4b2s345`, `G4/B2/S345`, `345/2/4H`, `B2/S345/C4`, `B2S345G4` or
/// `MAP.../4`.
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
  if (cut == npos || is_map(text) || !rule_named(text).empty()) return std::nullopt;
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
  if (states.empty() || !is_whole_rule || rest.size() > 1) return std::nullopt;
  return CountedText{std::string(front).append(rest), std::string(states)};
}

/// Golly's spelling: `B2/S345H` with 4 states is `345/2/4H`.
std::string generations_text(std::string_view base, int states) {
  if (!base.starts_with('B')) return fmt::format("{}/{}", base, states);
  const std::size_t slash = base.find('/');
  const std::size_t end = std::min(base.find_first_of("HV"), base.size());
  return fmt::format("{}/{}/{}{}", base.substr(slash + 2, end - slash - 2),
                     base.substr(1, slash - 1), states, base.substr(end));
}

struct NamedGenerations {
  std::string_view key;
  std::string_view text;
};

// The names of Mirek's Cellebration.
constexpr auto named_generations = std::to_array<NamedGenerations>({
    {"banners", "2367/3457/5"},
    {"belzhab", "23/23/8"},
    {"belzhabsediment", "145678/23/8"},
    {"bloomerang", "234/34678/24"},
    {"bombers", "345/24/25"},
    {"brain6", "6/246/3"},
    {"briansbrain", "/2/3"},
    {"burst", "0235678/3468/9"},
    {"burstii", "235678/3468/9"},
    {"caterpillars", "124567/378/4"},
    {"chenille", "05678/24567/6"},
    {"circuitgenesis", "2345/1234/8"},
    {"cooties", "23/2/8"},
    {"ebbandflow", "012478/36/18"},
    {"ebbflow", "012478/36/18"},
    {"faders", "2/2/25"},
    {"fireworks", "2/13/21"},
    {"flamingstarbows", "347/23/8"},
    {"frogs", "12/34/3"},
    {"frozenspirals", "356/23/6"},
    {"glisserati", "035678/245678/7"},
    {"glissergy", "035678/245678/5"},
    {"lava", "12345/45678/8"},
    {"lines", "012345/458/3"},
    {"livingontheedge", "345/3/6"},
    {"meteorguns", "01245678/3/8"},
    {"nova", "45678/2478/25"},
    {"orthogo", "3/2/4"},
    {"prairieonfire", "345/34/6"},
    {"rainzha", "2/23/8"},
    {"rake", "3467/2678/6"},
    {"sedimental", "45678/25678/4"},
    {"snake", "03467/25/6"},
    {"softfreeze", "13458/38/6"},
    {"spirals", "2/234/5"},
    {"starwars", "345/2/4"},
    {"sticks", "3456/2/6"},
    {"swirl", "23/34/8"},
    {"thrillgrill", "1234/34/48"},
    {"transers", "345/26/5"},
    {"transersii", "0345/26/6"},
    {"wanderers", "345/34678/5"},
    {"worms", "3467/25/6"},
    {"xtasy", "1456/2356/16"},
});

}  // namespace

std::optional<Rule> parse_generations(std::string_view text) {
  const std::optional<CountedText> split = split_state_count(text);
  if (!split) return std::nullopt;
  const SpelledTable base = parse_two_states(split->rule, MapOrder::more_states);
  int states = 0;
  std::from_chars(split->states.data(), split->states.data() + split->states.size(), states);
  if (states < 2 || states > most_states) throw Error("a Generations rule has 2 to 256 states");
  const Rule plain = RuleAccess::make(base.table, two_state_text(base));
  if (states == 2) return plain;
  if (base.table[0]) throw Error("a Generations rule cannot have B0");
  const RuleFacts facts{.family = Rule::Family::generations,
                        .name = generations_text(base.text, states),
                        .base_name = plain.text(),
                        .states = states,
                        .isotropic = plain.is_isotropic(),
                        .colours = gradient_colours(states)};
  return RuleAccess::make(std::make_shared<GenerationsDefinition>(facts, base.table), base.table);
}

std::optional<Rule> generations_rule_named(std::string_view name) {
  const std::string key = name_key(name);
  for (const NamedGenerations& named : named_generations) {
    if (named.key == key) return parse_generations(named.text);
  }
  return std::nullopt;
}

}  // namespace swarlife
