#pragma once

#include <cstdint>
#include <optional>

#include "analysis/forecast.hpp"

namespace swarlife::inline analysis {

/// The objects of cells that repeat after `period` on a bounded grid, if each would run the same on
/// the plane. On a torus they may lie across a seam, but not reach all the way round.
std::optional<Forecast> objects_on_grid(Separator& separator, const Grid& grid,
                                        const CellRows& cells, int parity, std::int64_t period,
                                        std::int64_t patience);

}  // namespace swarlife::inline analysis
