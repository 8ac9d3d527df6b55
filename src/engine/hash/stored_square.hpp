#pragma once

#include "engine/hash/store.hpp"
#include "pattern/row_walk.hpp"

namespace swarlife {

/// A square of a store, to be read in place. It is valid until the store is collected.
struct StoredSquare {
  const Store* store;
  NodeId id;
  int height;     ///< The levels above the squares that are 16x16 cells.
  double blocks;  ///< How many of those there are, counting a shared one each time.

  [[nodiscard]] std::int64_t side() const { return std::int64_t{block_side} << height; }

  /// Calls visit(corner, id) for those that meet the window, in reading order.
  template <class Visit>
  void for_each_block(const CellBox& window, const Visit& visit) const {
    walk_rows(
        id, height, window, [&](NodeId node) { return store->nodes[node].key; }, visit);
  }
};

}  // namespace swarlife
