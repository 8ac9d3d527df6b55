#pragma once

// The lines of a macrocell file.

#include <array>
#include <cstdint>
#include <string_view>

#include "formats/reading.hpp"
#include "pattern/tree.hpp"

namespace swarlife {

constexpr int leaf_level = 3;
constexpr int leaf_side = 1 << leaf_level;

/// Starts each line of a rule file that is saved with the pattern. To Golly it is a comment.
constexpr std::string_view rule_file_mark = "#@";

/// A square of at most 8x8 cells: bit 8y + x is the cell (x, y).
using SmallSquare = std::uint64_t;

/// A line such as `.*$..*$***$`. Throws Error.
SmallSquare parse_leaf(std::string_view text);

/// The level and the four children of a line such as `4 0 1 0 2`. Throws Error.
std::array<std::uint64_t, 5> parse_node(std::string_view text);

/// Takes the present line if it gives the rule or the generation, and all the rest if it starts a
/// rule file.
bool read_macrocell_setting(Reading& reading);

/// The quarters are NW, NE, SW and SE.
Block block_of(const std::array<SmallSquare, 4>& quarters);

}  // namespace swarlife
