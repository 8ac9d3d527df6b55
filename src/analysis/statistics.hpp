#pragma once

#include <span>

#include "analysis/row_stepper.hpp"
#include "swarlife/identify.hpp"

namespace swarlife::inline analysis {

/// What holds on any grid. `phases` are the generations of one period, and the one after them.
Statistics statistics_of(std::span<const CellRows> phases, bool moves);

/// The rest, for phases that need no edge of a grid. `parity` is that of the first.
void add_plane_statistics(Statistics& statistics, std::span<const CellRows> phases, int parity,
                          const RowStepper& stepper);

}  // namespace swarlife::inline analysis
