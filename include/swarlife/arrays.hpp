#pragma once

// Stacks of boards as arrays of bytes, and series over a pattern's generations. A StopScope stops
// any of these calls. docs/experiments.md has examples.

#include <cstdint>
#include <span>
#include <vector>

#include "swarlife/io.hpp"
#include "swarlife/universe.hpp"

namespace swarlife {

/// Boards of one size: a state for each cell, row by row and then board by board.
struct Boards {
  std::span<const std::uint8_t> cells;
  std::int64_t width = 0;
  std::int64_t height = 0;
  /// Each is a torus. Otherwise the outside is dead, unless the rule has a grid of this size.
  bool wrap = false;
};

/// Writes every board as it is `generations` on. `result` is as long as the cells, and may be
/// those very cells. Throws Error on a state that the rule lacks, or sizes that do not agree.
void step_boards(const Boards& boards, std::int64_t generations, const PreparedRule& rule,
                 std::span<std::uint8_t> result);

/// Writes `generations + 1` populations for each board in turn, the first being its own.
void board_populations(const Boards& boards, std::int64_t generations, const PreparedRule& rule,
                       std::span<std::int64_t> result);

/// The pattern's own population, and that of each of the next `generations`.
/// Throws Error if one is past 2^63, and MemoryError if the result is past the budget.
std::vector<std::int64_t> populations(const Document& document, std::int64_t generations,
                                      const UniverseOptions& options = {});

/// Pattern::bitmap() of `box`, now and in each of the next `generations`.
std::vector<std::uint8_t> frames(const Document& document, std::int64_t generations, const Box& box,
                                 const UniverseOptions& options = {});

}  // namespace swarlife
