#pragma once

#include <cstdint>
#include <vector>

#include "analysis/row_stepper.hpp"

namespace swarlife::inline analysis {

/// Every cell that is not 0 now or in the next `window` generations, in state 1.
CellRows envelope_of(const RowStepper& stepper, const CellRows& cells, int parity,
                     std::int64_t window);

/// Joins the cells of `envelope` that are at most twice the rule's range apart, and gives the
/// `cells` of each component. Two cells further apart have no neighbour in common.
std::vector<CellRows> clusters_of(const CellRows& cells, const CellRows& envelope, int range);

}  // namespace swarlife::inline analysis
