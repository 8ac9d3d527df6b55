#pragma once

// Each parser takes a rule's text without blanks and grid. It returns none unless the text looks
// like its notation, and throws Error with the bare cause if it does but is faulty.

#include <optional>
#include <string_view>

#include "rule/spelling.hpp"

namespace swarlife {

/// `JvN29`, `Nobili32` and `Hutton32`, also by their older names.
std::optional<Rule> parse_von_neumann(std::string_view text);

/// What the suffix `Investigator` makes of a two-state rule.
Rule investigator_rule(const SpelledTable& base);

/// `M0,8,4,...`, or MCell's `MS,D0;8;4;...`.
std::optional<Rule> parse_margolus(std::string_view text);

/// The same with a state 2 that never changes and freezes its block, as in MCell.
Rule margolus_with_walls(std::string_view text);

/// `2PCA4,0,4,8,...`.
std::optional<Rule> parse_partitioned(std::string_view text);

/// `B45/S34L`, `345/45/4LV` and so on.
std::optional<Rule> parse_triangular(std::string_view text);

/// `b3s23f0k45l12`.
std::optional<Rule> parse_bsfkl(std::string_view text);

/// `b2s23d1-1-1`.
std::optional<Rule> parse_extended_generations(std::string_view text);

/// `r5b34t45s34t58` and `r2b0000c0s0001e0`, perhaps behind `g` and a count of states.
std::optional<Rule> parse_lifelib_range(std::string_view text);

/// The name of one of MCell's games, a comma and a rule of that game: `CyclicCA,R1/T3/C4/NM`.
/// The grid decides how a one-dimensional rule is best spelled.
std::optional<Rule> parse_mcell_game(std::string_view text, const Grid& grid);

/// Whether a `#GAME` line names a game whose rules parse_mcell_game() reads.
bool is_mcell_game(std::string_view game);

/// Two rules on the unbounded plane that take turns.
Rule alternating_rule(const Rule& front, const Rule& back);

}  // namespace swarlife
