#pragma once

// A @TABLE as it is written, before its variables and symmetries are expanded.

#include <cstdint>
#include <span>
#include <vector>

#include "rule/tables/sections.hpp"
#include "rule/tables/symmetries.hpp"

namespace swarlife {

/// A variable that stands twice in a transition, and so has the same state in each place.
struct BoundVariable {
  std::vector<std::uint8_t> states;  ///< As listed.
  std::vector<int> entries;
};

struct TableLine {
  /// The centre, the neighbours and the new state, as indices into TableLines::sets.
  std::vector<std::uint32_t> entries;
  std::vector<BoundVariable> bound;  ///< In the order of their names.
  TableSymmetry symmetry;
};

struct TableLines {
  int states = 0;
  std::span<const Offset> cells;
  /// Distinct sets of states, each sorted. The first are the single states, in order.
  std::vector<std::vector<std::uint8_t>> sets;
  std::vector<TableLine> lines;

  [[nodiscard]] int neighbours() const { return static_cast<int>(cells.size()) - 1; }
};

/// Stops with MemoryError at the line with which the expansion could no longer fit.
TableLines read_table_lines(Section& section, std::uint64_t memory);

}  // namespace swarlife
