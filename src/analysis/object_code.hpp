#pragma once

#include <cstdint>
#include <string>

#include "analysis/row_stepper.hpp"

namespace swarlife::inline analysis {

/// A phase beyond these is of no use for a code. The usual values are apgsearch's.
struct CodeLimits {
  std::int64_t area = 40'000;  ///< Of its box with a margin of one cell.
  std::size_t length = 1280;
};

/// The canonical apgcode of cells that return after `period` generations, such as xq4_153; or
/// ov_s57, ov_p30 or ov_q4 if no phase is within the limits. Only the symmetries that the rule
/// treats alike are tried, and under B0 only even generations, since a code holds neither fact.
/// `chosen` gets the symmetry that turns the cells to lie as in the code.
std::string object_code(const RowStepper& stepper, CellRows cells, int parity, std::int64_t period,
                        bool moves, const CodeLimits& limits = {}, Symmetry* chosen = nullptr);

/// For a whole pattern, whose code is given as long as it is practical to work out.
constexpr CodeLimits no_code_limits{INT64_MAX, SIZE_MAX};
constexpr std::int64_t most_cells_to_name = 2'000'000;  ///< In all phases together.
constexpr std::int64_t longest_side_to_name = 100'000;

}  // namespace swarlife::inline analysis
