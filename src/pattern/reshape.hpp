#pragma once

// Trees made from other trees, without expanding shared subtrees.

#include <cstddef>
#include <functional>
#include <optional>

#include "pattern/tree.hpp"
#include "swarlife/pattern.hpp"

namespace swarlife {

/// The square of side 2^level whose top-left cell is (x, y) of `tree`. It may reach outside the
/// tree. Subtrees that were shared stay shared, but equal ones are not merged.
Tree square_of(const Tree& tree, const BigInt& x, const BigInt& y, int level);

/// Whether the root reaches some inner node by two ways. If not, a walk needs no memory of nodes.
bool shares_nodes(const Tree& tree);

/// Clears the cells outside `box`, which is counted from the top-left cell. Old nodes stay behind.
void crop_tree(Tree& tree, const Box& box);

/// Rotates or reflects the tree within its square.
void orient_tree(Tree& tree, Orientation orientation);

/// Whether two trees of one level have the same cells.
bool same_cells(const Tree& a, const Tree& b);

/// 2x2 of a node's 4x4 grandchildren, from a column and row on.
struct InnerSquare {
  Quad children;
  int column;
  int row;
};

/// The one that holds all cells of a node with these children, if there is one.
std::optional<InnerSquare> inner_square(const Quad& children,
                                        const std::function<Quad(NodeId)>& children_of);

/// Doubles the side. The old square becomes child `quadrant` of the new root. Throws Error
/// beyond max_tree_level.
void grow_tree(Tree& tree, int quadrant);

/// Doubles a square towards `box`, and returns the quadrant that the old one has become.
int double_towards(Box& square, const Box& box);

}  // namespace swarlife
