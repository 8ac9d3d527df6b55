#pragma once

// Measurements of a tree. Each visits a shared subtree once.

#include <optional>

#include "pattern/tree.hpp"
#include "swarlife/pattern.hpp"

namespace swarlife {

int population_of(const Block& block);
BigInt population_of(const Tree& tree);

/// Counted from the tree's top-left cell.
std::optional<Box> bounding_box_of(const Tree& tree);

/// The non-empty blocks, counting a shared one each time it occurs. At most 10^300.
double expanded_blocks_of(const Tree& tree);

}  // namespace swarlife
