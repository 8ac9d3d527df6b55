#pragma once

#include "engine/hash/store.hpp"
#include "pattern/cell_source.hpp"

namespace swarlife {

/// The store's id for the tree's root. Throws MemoryError.
NodeId import_tree(Store& store, const Tree& tree);

/// A square of the store, whose top-left cell is `corner` of a source.
struct ImportedSquare {
  NodeId id = 0;
  int level = block_level + 1;
  Cell corner{};
};

/// As import_tree(), with no tree in between.
ImportedSquare import_source(Store& store, const CellSource& source);

/// Copies trees out of a store, in time proportional to the tree rather than to the store.
class Exporter {
 public:
  Tree export_tree(const Store& store, NodeId root, int level);

 private:
  NodeId copy(const Store& store, NodeId id, Tree& tree);
  void forget(const Store& store, NodeId id);
  NodeId& copy_of(NodeId id);

  // The tree's id for each of the store's. All zero between exports.
  Pages node_copies_;
  Pages leaf_copies_;
};

}  // namespace swarlife
