#pragma once

// How cells are held, for a program that keeps to a memory budget.
//
// Most patterns are trees in memory. A soup, a file that was too large to hold and the view of a
// universe are read on demand instead. Counting, drawing, writing and loading a universe take such
// cells a few rows at a time; any other operation first makes a tree of them.

#include <cstdint>

#include "swarlife/pattern.hpp"

namespace swarlife {

class Universe;

/// No tree spans more than 2 to this power.
#ifdef __EMSCRIPTEN__
constexpr int max_tree_level = 1024;  // Each level is a call, and a browser's stack is small.
#else
constexpr int max_tree_level = 4096;
#endif

bool is_read_on_demand(const Pattern& pattern);

/// The memory that a tree of the live cells takes, or would take.
double storage_bytes(const Pattern& pattern);

/// The same with all states.
double bytes_of_all_layers(const Pattern& pattern);

/// The same for what Pattern::cropped() must have as a tree.
double bytes_to_crop(const Pattern& pattern, const Box& box);

/// The same cells as trees. Check bytes_of_all_layers() first.
Pattern as_tree(const Pattern& pattern);

/// The cells without a copy, where the engine allows. Valid until the universe next changes.
Pattern view_of(const Universe& universe);

/// As Universe::pattern(), but cells that would take much of the budget go to a temporary file.
Pattern lasting_pattern(const Universe& universe);

/// The bytes of its budget that the universe does not use now.
std::uint64_t spare_memory(const Universe& universe);

}  // namespace swarlife
