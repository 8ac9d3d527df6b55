#pragma once

// A pattern with a byte for each cell, for work that must keep subtrees shared; other work takes a
// StateSource. A Pattern itself keeps a two-state tree for each bit. All of it works on two-state
// patterns too. What comes out of here has no marks; Pattern::under() gives them their meaning.

#include <array>
#include <cstdint>
#include <vector>

#include "pattern/tree.hpp"
#include "swarlife/pattern.hpp"

namespace swarlife {

/// 16x16 cells. The cell (x, y) is at 16 * y + x.
using StateBlock = std::array<std::uint8_t, std::size_t{block_side} * block_side>;

/// The cells whose state has one of the bits of `mask`.
Block cells_with(const StateBlock& block, std::uint8_t mask);

/// One bit of each state.
Block bit_of(const StateBlock& block, int bit);
void add_bit(StateBlock& block, int bit, const Block& cells);

/// Its top-left cell is (x, y).
struct StateTree : Quadtree<StateBlock> {
  BigInt x{};
  BigInt y{};
};

/// All cells that are not 0, in a square that keeps the pattern's subtrees shared.
StateTree state_tree_of(const Pattern& pattern);

/// The square of side 2^level whose top-left cell is (x, y).
StateTree state_tree_of(const Pattern& pattern, const BigInt& x, const BigInt& y, int level);

Pattern pattern_of(const StateTree& tree);

/// Those that are not 0, with two states.
Pattern live_cells_of(const StateTree& tree);

/// Overwrites `height` rows of `width` bytes, `pitch` apart, with the window at (x, y).
void read_states(const Pattern& pattern, const BigInt& x, const BigInt& y, std::int64_t width,
                 std::int64_t height, std::uint8_t* rows, std::ptrdiff_t pitch);

}  // namespace swarlife
