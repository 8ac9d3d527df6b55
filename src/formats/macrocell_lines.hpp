#pragma once

// The lines of a macrocell file.

#include <array>
#include <cstdint>
#include <string_view>

#include "formats/reading.hpp"
#include "pattern/state_tree.hpp"

namespace swarlife {

constexpr int leaf_level = 3;
constexpr int leaf_side = 1 << leaf_level;

/// Starts each line of a rule file that is saved with the pattern. To Golly it is a comment.
constexpr std::string_view rule_file_mark = "#@";

/// A square of at most 8x8 cells: bit 8y + x is the cell (x, y).
using SmallSquare = std::uint64_t;

/// The same with a byte for each cell.
using SmallStates = std::array<std::uint8_t, std::size_t{leaf_side} * leaf_side>;

SmallStates small_states_of(SmallSquare cells);

/// A line such as `.*$..*$***$`. Throws Error.
SmallSquare parse_leaf(std::string_view text);

/// The level and the four children of a line such as `4 0 1 0 2`. Throws Error.
std::array<std::uint64_t, 5> parse_node(std::string_view text);

/// The quarters are NW, NE, SW and SE.
SmallSquare joined_quarters(int level, const std::array<SmallSquare, 4>& quarters);
SmallStates joined_quarters(int level, const std::array<SmallStates, 4>& quarters);
Block block_of(const std::array<SmallSquare, 4>& quarters);
StateBlock block_of(const std::array<SmallStates, 4>& quarters);

}  // namespace swarlife
