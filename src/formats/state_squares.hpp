#pragma once

// The squares of a macrocell file that has more than two states.

#include <array>
#include <cstdint>
#include <vector>

#include "formats/macrocell_lines.hpp"
#include "pattern/state_tree.hpp"

namespace swarlife {

/// A square of up to leaf_level, in the top-left corner of 8x8 cells.
using SmallStates = std::array<std::uint8_t, std::size_t{leaf_side} * leaf_side>;

SmallStates small_states_of(SmallSquare cells);

/// For a line of level 1, whose children are states.
SmallStates small_states_of(const Quad& states);

/// The quarters are NW, NE, SW and SE.
SmallStates joined_states(int level, const std::array<SmallStates, 4>& quarters);
StateBlock state_block_of(const std::array<SmallStates, 4>& quarters);

/// Holds them all. 0 is an empty one of any level.
class StateSquares {
 public:
  /// At level 1 the children are states.
  NodeId add(int level, const Quad& children);
  NodeId add(const SmallStates& cells);

  [[nodiscard]] std::uint64_t bytes() const {
    return tree_.bytes() + small_.size() * sizeof(SmallStates);
  }

  /// The square, with its top-left cell at (x, y).
  Pattern finish(NodeId root, int level, const BigInt& x, const BigInt& y) &&;

 private:
  std::vector<SmallStates> small_{SmallStates{}};
  StateTree tree_;
};

}  // namespace swarlife
