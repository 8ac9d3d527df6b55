#pragma once

// Trees made from other trees, without expanding shared subtrees.

#include <cstddef>

#include "pattern/tree.hpp"
#include "swarlife/pattern.hpp"

namespace swarlife {

struct QuadHash {
  std::size_t operator()(const Quad& quad) const noexcept;
};

/// The square of side 2^level whose top-left cell is (x, y) of `tree`. It may reach outside the
/// tree. Subtrees that were shared stay shared, but equal ones are not merged.
Tree square_of(const Tree& tree, const BigInt& x, const BigInt& y, int level);

/// The tree without the cells outside `box`, which is counted from its top-left cell.
Tree cropped_tree(const Tree& tree, const Box& box);

/// Whether two trees of one level have the same cells.
bool same_cells(const Tree& a, const Tree& b);

/// Sets or clears the cell (x, y), which lies in the tree. Old nodes stay behind, unused.
void set_tree_cell(Tree& tree, const BigInt& x, const BigInt& y, bool alive);

/// Doubles the side. The old square becomes child `quadrant` of the new root.
void grow_tree(Tree& tree, int quadrant);

}  // namespace swarlife
