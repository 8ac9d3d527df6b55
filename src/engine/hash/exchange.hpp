#pragma once

#include "engine/hash/leaf_rule.hpp"
#include "engine/hash/store.hpp"

namespace swarlife {

/// The store's id for the tree's root. Throws MemoryError.
NodeId import_tree(Store& store, const Tree& tree);

/// A square of the store, whose top-left point is `corner` from that of a source.
struct ImportedSquare {
  NodeId id = 0;
  int level = block_level + 1;
  Cell corner{};
};

/// As import_tree(), for a pattern that has a source, with no tree in between. Its squares
/// are counted from (x, y), which is left of all cells and above them.
ImportedSquare import_source(Store& store, const LeafRule& leaves, const Pattern& pattern,
                             const BigInt& x, const BigInt& y);

/// What a copy of a square would hold.
struct Bulk {
  double tree_bytes = 0;
  double stored_blocks = 0;  ///< The distinct squares of 16x16 cells,
  double blocks = 0;         ///< and all of them.
};

/// `height` is the root's, above the squares of 16x16 cells.
Bulk bulk_of(Store& store, NodeId root, int height);

/// This and bulk_of() only read the store, so a hook may call them during a step.
Tree export_tree(Store& store, NodeId root, int level);

}  // namespace swarlife
