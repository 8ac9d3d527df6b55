#pragma once

// The parts of a rule's text. The parsers throw Error with the bare cause; Rule::parse adds the
// rest.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rule/definition.hpp"
#include "rule/table.hpp"
#include "support/text.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {

constexpr std::string_view lower_hex_digits = "0123456789abcdef";

/// A table with its canonical spelling.
struct SpelledTable {
  Table table;
  std::string text;
  unsigned neighbours = moore_neighbours;  ///< The cells that the spelling speaks of.
  bool is_known_to_golly = true;

  [[nodiscard]] CellShape cell_shape() const {
    const bool is_hexagonal = neighbours == hexagonal_neighbours || neighbours == tripod_neighbours;
    return is_hexagonal ? CellShape::hexagon : CellShape::square;
  }
};

/// The text of a file, and what to call it in a message.
struct RuleText {
  std::string origin;
  std::string text;
  int added_lines = 0;  ///< In front of those of the file.
};

/// A place that may hold rule files, such as a folder.
struct RuleShelf {
  bool is_installed;  ///< It came with Golly, and is not the user's own.
  std::function<std::optional<RuleText>(const std::string& file)> read;
};

/// Where the file of a rule may be.
struct RuleSearch {
  std::string_view own_file{};       ///< What stands behind the pattern, from `@RULE` on.
  std::vector<RuleShelf> shelves{};  ///< The user's come first.
  std::uint64_t memory = usual_rule_memory;
};

/// Rule::parse, with places to look in.
Rule parse_rule(std::string_view text, RuleSearch search);

/// Whether the text is in no notation, so that its meaning depends on the RuleSearch.
bool may_name_a_file(std::string_view text);

/// The grid behind the colon, whatever stands in front.
Grid grid_of(std::string_view text);

/// The rule of a well-known name, perhaps with a suffix and a grid, unless a file replaces it.
std::optional<Rule> well_known_rule(std::string_view text);

/// Golly orders the cells of a hexagonal MAP one way for two states, and another way for more.
enum class MapOrder : std::uint8_t { two_states, more_states };

/// Whether the text is `MAP` and as many characters as one of the three sizes takes.
bool is_map(std::string_view text);

/// A two-state rule as births and survivals, as a MAP or as a W rule.
SpelledTable parse_two_states(std::string_view text, MapOrder order = MapOrder::two_states);

/// As births and survivals if the table is isotropic, and else as a MAP.
SpelledTable spelled_table(const Table& table);

Rule two_state_rule(const SpelledTable& rule);

struct CountedText {
  std::string rule;
  std::string states;
};

/// Takes the count of states out of `g4b2s345`, `G4/B2/S345`, `345/2/4H`, `B2/S345/C4`, `B2S345G4`
/// or `MAP.../4`.
std::optional<CountedText> split_state_count(std::string_view text);

/// With two states, that is `base` itself.
Rule generations_rule(const SpelledTable& base, int states);

/// A rule with a count of states, as in `345/2/4`, `B2/S345/C4` or `g4b2s345`; none without one.
std::optional<Rule> parse_generations(std::string_view text);

/// Births and survivals in any order, with letters for shapes, and a final H, HT or V. Takes lower
/// case.
SpelledTable parse_birth_survival(std::string_view text);

/// Takes two lists of counts, each by `take`, and returns the births and the survivals. None unless
/// a `b`, an `s` or a separator tells them apart. Takes lower case.
template <class Counts, class Take>
std::optional<std::pair<Counts, Counts>> take_births_and_survivals(std::string_view& text,
                                                                   const Take& take) {
  const auto take_label = [&] {
    return take_prefix(text, "b") ? 'b' : take_prefix(text, "s") ? 's' : ' ';
  };
  const char first_label = take_label();
  const Counts first = take();
  const bool separated = take_prefix(text, "/") || take_prefix(text, "_");
  const char second_label = take_label();
  const Counts second = take();
  if (first_label == second_label && (first_label != ' ' || !separated)) return std::nullopt;
  // Without letters, survivals come first.
  return first_label == 'b' || second_label == 's' ? std::pair{first, second}
                                                   : std::pair{second, first};
}

/// The canonical spelling of a table that is isotropic.
std::string isotropic_text(const Table& table);

/// The rule that a name such as `Day & Night` stands for, or nothing.
std::string_view rule_named(std::string_view name);
inline bool is_rule_name(std::string_view name) { return !rule_named(name).empty(); }

/// What follows the colon, in lower case.
Grid parse_grid(std::string_view text);

/// `:T10,8`; nothing for the unbounded plane.
std::string grid_text(const Grid& grid);

/// Whether the text names a History or Super rule, whose odd states are the live cells.
bool has_marked_states(std::string_view rule_text);

}  // namespace swarlife
