// MCell's two-dimensional games. Each is spelled again in one of Golly's notations, or else as a
// rule file, so that Golly opens what is saved.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <numeric>

#include "rule/families/families.hpp"
#include "rule/families/mcell_fields.hpp"
#include "rule/ranges/range_rule.hpp"
#include "rule/tables/rule_file.hpp"
#include "rule/tables/symmetries.hpp"
#include "rule/tables/transition.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife::mcell {
namespace {

bool lists(const std::vector<int>& numbers, int number) {
  return std::ranges::find(numbers, number) != numbers.end();
}

/// `lives` takes a Table's index.
Rule decaying_rule(int states, const std::function<bool(unsigned)>& lives) {
  return generations_rule(spelled_table(table_where(lives)), states);
}

/// The body of a @TABLE, with variables for sets of states.
class TableText {
 public:
  TableText(int states, bool is_moore, std::string_view symmetries)
      : neighbours_(is_moore ? 8 : 4),
        text_(fmt::format("@TABLE\nn_states:{}\nneighborhood:{}\nsymmetries:{}\n", states,
                          is_moore ? "Moore" : "vonNeumann", symmetries)) {}

  [[nodiscard]] int neighbours() const { return neighbours_; }

  /// One variable for each neighbour, so that none is bound to another.
  void define(std::string_view name, const std::vector<int>& states) {
    text_ += fmt::format("var {}0={{{}}}\n", name, fmt::join(states, ","));
    for (int i = 1; i < neighbours_; ++i) text_ += fmt::format("var {0}{1}={{{0}0}}\n", name, i);
  }

  /// `count` neighbours are `first`, a state or a variable, and the others the variable `rest`.
  void add(int state, int count, std::string_view first, std::string_view rest, int next) {
    text_ += std::to_string(state);
    for (int i = 0; i < neighbours_; ++i) {
      const std::string_view entry = i < count ? first : rest;
      text_ += is_digit(entry[0]) ? fmt::format(",{}", entry) : fmt::format(",{}{}", entry, i);
    }
    text_ += fmt::format(",{}\n", next);
  }

  void add_line(const std::string& line) { text_ += line + '\n'; }

  /// Its name ends in a digest, so that different tables do not meet under one.
  [[nodiscard]] Rule rule(std::string_view game) const {
    std::uint64_t digest = 0;
    for (const unsigned char c : text_) digest = mix_bits(digest + c + 1);
    const std::string name = fmt::format("MCell-{}-{:010x}", game, digest >> 24);
    const std::string file = fmt::format("@RULE {}\n{}", name, text_);
    return find_rule_file(name, {.own_file = file}, RulePlaces::the_users).value();
  }

 private:
  int neighbours_;
  std::string text_;
};

Rule weighted_life(std::string_view text, const Grid& /*grid*/) {
  constexpr auto places =
      std::to_array<std::string_view>({"nw", "nn", "ne", "ww", "me", "ee", "sw", "ss", "se"});
  const MCellFields fields(text, "nw nn ne ww me ee sw ss se hi rs rb");
  std::array<int, places.size()> weights{};
  std::ranges::transform(places, weights.begin(),
                         [&](auto key) { return fields.number(key, -256, 256); });
  const std::array counts{fields.numbers("rb"), fields.numbers("rs")};
  return decaying_rule(fields.states("hi"), [&](unsigned index) {
    int sum = 0;
    for (std::size_t i = 0; i < weights.size(); ++i)
      sum += (index >> (8 - i) & 1) != 0 ? weights[i] : 0;
    const bool is_alive = (index & centre_bit) != 0;
    return (is_alive || sum > 0) && lists(counts[is_alive], std::max(sum, 0));
  });
}

Rule weighted_generations(std::string_view text, const Grid& /*grid*/) {
  const MCellFields fields(text, "weightedgen c sw pw rs rb");
  const int states = fields.states("c");
  std::vector<int> of_states = fields.numbers("sw");
  std::vector<int> of_places = fields.numbers("pw");
  if (of_places.size() != 8) throw Error("PW takes eight weights");
  of_states.resize(states);
  of_places.insert(of_places.begin() + 4, 0);
  const int most =
      std::accumulate(of_places.begin(), of_places.end(), 0) * std::ranges::max(of_states);
  if (std::ranges::min(of_states) < 0 || std::ranges::max(of_states) > 15 ||
      std::ranges::min(of_places) < 0 || std::ranges::max(of_places) > 127) {
    throw Error("the weights of states are 0 to 15, and those of places 0 to 127");
  }
  const auto counts = [&](std::string_view key) {
    std::vector<int> all = fields.numbers(key);
    std::erase_if(all, [&](int count) { return count < 0 || count > most; });
    return fmt::format("{}", fmt::join(all, ","));
  };
  const std::string places = std::ranges::max(of_places) < 8
                                 ? fmt::format("{}", fmt::join(of_places, ""))
                                 : fmt::format("{:02X}", fmt::join(of_places, ""));
  return parse_range_rule(fmt::format("R1,C{},S{},B{},NW{},{:X}", states, counts("rs"),
                                      counts("rb"), places, fmt::join(of_states, "")));
}

/// A summary is the cell's state, and above it the neighbours that are one state ahead.
Transition cyclic_transition(int range, bool is_moore, int states, int needed, bool is_excitable) {
  using Summary = Transition::Summary;
  const auto lacks = [=](Summary summary) {
    const bool needs_none = is_excitable && summary % most_states != 0;
    return !needs_none && summary / most_states < static_cast<Summary>(needed);
  };
  const auto ahead = [=](Summary summary) {
    return static_cast<int>(summary % most_states + 1) % states;
  };
  return {
      offsets_within(
          range,
          [=](Offset cell) { return is_moore || std::abs(cell.dx) + std::abs(cell.dy) <= range; }),
      [=](Summary so_far, Offset cell, int state) -> Summary {
        if (cell == Offset{}) return state;
        return so_far + (state == ahead(so_far) && lacks(so_far) ? most_states : 0);
      },
      [=](Summary all) { return lacks(all) ? static_cast<int>(all % most_states) : ahead(all); }};
}

Rule cyclic(std::string_view text, const Grid& /*grid*/) {
  const MCellFields fields(text, "r t c nm nn gh");
  const int range = fields.number("r", 1, 10);
  const int needed = fields.number("t", 1, 440);
  const int states = fields.number("c", 2, most_states);
  const bool is_moore = !fields.has("nn");
  const bool is_excitable = fields.has("gh");
  if (range > 1) {
    return rule_of_transition({.name = fmt::format("R{}/T{}/C{}/N{}{}", range, needed, states,
                                                   is_moore ? 'M' : 'N', is_excitable ? "/GH" : ""),
                               .states = states,
                               .isotropic = true,
                               .is_known_to_golly = false},
                              cyclic_transition(range, is_moore, states, needed, is_excitable));
  }
  TableText table(states, is_moore, "permute");
  std::vector<int> all(states);
  std::iota(all.begin(), all.end(), 0);
  table.define("any", all);
  for (const int state : all) {
    const int count = is_excitable && state != 0 ? 0 : needed;
    const int next = (state + 1) % states;
    if (count <= table.neighbours()) table.add(state, count, std::to_string(next), "any", next);
  }
  return table.rule("Cyclic");
}

/// The neighbourhood, whether the cell counts itself, whether all odd states count, and then for
/// each state its successors at the counts 0 to 9.
Rule rules_table(std::string_view text, const Grid& /*grid*/) {
  constexpr std::size_t heading = 3;
  constexpr std::size_t row = 10;
  std::vector<int> numbers;
  for (const std::string_view word : split_words(text, ",")) {
    numbers.push_back(number_between(word, 0, most_states - 1, "an entry"));
  }
  if (numbers.size() <= heading || numbers.size() > heading + row * most_states) {
    throw Error("a rules table has three settings, and then ten entries for each state");
  }
  const bool is_moore = numbers[0] != 2;
  const bool counts_itself = numbers[1] != 0;
  const bool counts_odd = numbers[2] != 0;
  std::vector<int> next(numbers.begin() + heading, numbers.end());
  next[0] = 0;
  const int states =
      std::max({2, std::ranges::max(next) + 1, static_cast<int>((next.size() + row - 1) / row)});
  next.resize(row * states);
  const auto is_counted = [&](int state) { return counts_odd ? state % 2 == 1 : state == 1; };
  const auto next_of = [&](int state, int count) {
    return next[row * state + count + (counts_itself && is_counted(state) ? 1 : 0)];
  };
  if (states == 2) {
    return decaying_rule(2, [&](unsigned index) {
      const int count =
          std::popcount(index & (is_moore ? moore_neighbours : von_neumann_neighbours));
      return next_of((index & centre_bit) != 0 ? 1 : 0, count) == 1;
    });
  }
  TableText table(states, is_moore, "permute");
  std::array<std::vector<int>, 2> kinds;
  for (int state = 0; state < states; ++state) kinds[is_counted(state)].push_back(state);
  table.define("off", kinds[0]);
  table.define("on", kinds[1]);
  for (int state = 0; state < states; ++state) {
    for (int count = 0; count <= table.neighbours(); ++count) {
      if (next_of(state, count) != state)
        table.add(state, count, "on", "off", next_of(state, count));
    }
  }
  return table.rule("Table");
}

/// The number of states, and then a digit for each value of the centre, N, E, S and W.
Rule neumann_binary(std::string_view text, const Grid& /*grid*/) {
  const int states = number_between(text.substr(0, 1), 2, 4, "the number of states");
  const int size = states * states * states * states * states;
  text.remove_prefix(1);
  if (std::ssize(text) > size || !consists_of(text, std::string_view("0123").substr(0, states))) {
    throw Error(fmt::format("{} states take {} digits below {}", states, size, states));
  }
  TableText table(states, false, "none");
  for (int index = 0; index < size; ++index) {
    std::string line;
    for (int place = size / states; place > 0; place /= states)
      line += fmt::format("{},", index / place % states);
    const char next = index < std::ssize(text) ? text[index] : '0';
    if (next != line[0]) table.add_line(line + next);
  }
  return table.rule("Neumann");
}

/// `3ab2a` is no, no, no, yes, no, no.
std::vector<bool> answers_in(std::string_view runs) {
  constexpr int most_answers = 256;
  std::vector<bool> answers;
  while (!runs.empty()) {
    const std::string_view digits = take_digits(runs);
    const bool answer = take_prefix(runs, "b");
    if (!answer && !take_prefix(runs, "a")) throw Error("S and B take runs of a and b");
    answers.insert(answers.end(),
                   digits.empty() ? 1 : number_between(digits, 0, most_answers, "a run"), answer);
    if (answers.size() > most_answers) throw Error("S and B take 256 answers at most");
  }
  answers.resize(most_answers);
  return answers;
}

Rule general_binary(std::string_view text, const Grid& /*grid*/) {
  const MCellFields fields(text, "c nm nn s b");
  const std::array answers{answers_in(fields.text("b")), answers_in(fields.text("s"))};
  const auto clockwise = table_neighbourhood(fields.has("nn") ? "vonNeumann" : "Moore").subspan(1);
  return decaying_rule(fields.states("c"), [&](unsigned index) {
    unsigned entry = 0;
    for (std::size_t i = 0; i < clockwise.size(); ++i) {
      entry |= (index & neighbour_bit(clockwise[i].dx, clockwise[i].dy)) != 0 ? 1U << i : 0;
    }
    return answers[(index & centre_bit) != 0][entry];
  });
}

Rule vote(std::string_view text, const Grid& /*grid*/) {
  if (!consists_of(text, "0123456789")) throw Error("a vote lists counts from 0 to 9");
  return decaying_rule(2, [&](unsigned index) {
    return text.find(static_cast<char>('0' + std::popcount(index))) != npos;
  });
}

Rule margolus(std::string_view text, const Grid& /*grid*/) { return margolus_with_walls(text); }

struct Game {
  std::string_view key;
  Rule (*parse)(std::string_view text, const Grid& grid);
};

constexpr auto games = std::to_array<Game>({
    {"weightedlife", weighted_life},
    {"weightedgenerations", weighted_generations},
    {"weightedgen", weighted_generations},
    {"cyclicca", cyclic},
    {"cyclic", cyclic},
    {"rulestable", rules_table},
    {"neumannbinary", neumann_binary},
    {"generalbinary", general_binary},
    {"voteforlife", vote},
    {"vote", vote},
    {"margolus", margolus},
    {"1dbinary", one_dimensional_binary},
    {"1dtotalistic", one_dimensional_totalistic},
});

const Game* game_named(std::string_view name) {
  const auto game = std::ranges::find(games, name_key(name), &Game::key);
  return game == games.end() ? nullptr : &*game;
}

}  // namespace
}  // namespace swarlife::mcell

namespace swarlife {

bool is_mcell_game(std::string_view game) { return mcell::game_named(game) != nullptr; }

std::optional<Rule> parse_mcell_game(std::string_view text, const Grid& grid) {
  // A cyclic rule is like no other, and needs no name in front.
  std::string_view rest = text;
  if (take_prefix(rest, "r") && !take_digits(rest).empty() && take_prefix(rest, "/t")) {
    return mcell::cyclic(text, grid);
  }
  const std::size_t comma = text.find(',');
  const mcell::Game* game = comma == npos ? nullptr : mcell::game_named(text.substr(0, comma));
  if (game == nullptr) return std::nullopt;
  return game->parse(text.substr(comma + 1), grid);
}

}  // namespace swarlife
