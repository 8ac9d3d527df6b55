#pragma once

#include "engine/planes/coding.hpp"
#include "engine/planes/plane_grid.hpp"
#include "pattern/state_source.hpp"

namespace swarlife {

/// Valid until the tiles change. Their cell (0, 0) is at (x, y).
PlacedStates states_of_tiles(const PlaneGrid& tiles, const PlaneCoding& coding, int phase,
                             const BigInt& x, const BigInt& y);

}  // namespace swarlife
