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

/// Copies trees out of a store, in time proportional to the tree rather than to the store.
class Exporter {
 public:
  Tree export_tree(const Store& store, NodeId root, int level);

  /// `height` is the root's, above the squares of 16x16 cells.
  Bulk measure(const Store& store, NodeId root, int height);

 private:
  void make_room(const Store& store);
  void clean_up(const Store& store, NodeId root, std::size_t nodes);
  float count_blocks(const Store& store, NodeId id, int height, Bulk& bulk);
  NodeId copy(const Store& store, NodeId id, Tree& tree);
  void forget(const Store& store, NodeId id);
  NodeId& copy_of(NodeId id);

  // The tree's id for each of the store's nodes and then leaves, or what measure() found. All zero
  // between exports.
  Pages copies_;
  std::size_t first_leaf_ = 0;
};

}  // namespace swarlife
