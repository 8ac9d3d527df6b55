#pragma once

// The squares of a macrocell file that has more than two states.

#include <array>
#include <cstdint>

#include "formats/macrocell_lines.hpp"
#include "pattern/state_tree.hpp"

namespace swarlife {

/// A square of up to leaf_level, in the top-left corner of 8x8 cells.
using SmallStates = std::array<std::uint8_t, std::size_t{leaf_side} * leaf_side>;

SmallStates small_states_of(SmallSquare cells);

/// The quarters are NW, NE, SW and SE.
SmallStates joined_quarters(int level, const std::array<SmallStates, 4>& quarters);
StateBlock block_of(const std::array<SmallStates, 4>& quarters);

}  // namespace swarlife
