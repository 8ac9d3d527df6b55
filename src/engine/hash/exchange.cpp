#include "engine/hash/exchange.hpp"

#include <algorithm>

#include "engine/hash/survivors.hpp"
#include "pattern/fold.hpp"
#include "pattern/row_joiner.hpp"

namespace swarlife {

NodeId import_tree(Store& store, const Tree& tree) {
  constexpr std::size_t ahead = 16;
  std::vector<NodeId> leaves(tree.leaves.size());
  for (std::size_t i = 1; i < leaves.size(); ++i) {
    if (i + ahead < leaves.size()) store.leaves.prefetch(tree.leaves[i + ahead]);
    leaves[i] = store.add_leaf(tree.leaves[i]);
  }
  return folded<NodeId>(
      tree, Remember::nodes, [&](NodeId leaf) { return leaves[leaf]; },
      [&](const Quad& children, int /*level*/) { return store.join(children); });
}

ImportedSquare import_source(Store& store, const LeafRule& leaves, const Pattern& pattern,
                             const BigInt& x, const BigInt& y) {
  RowJoiner<NodeId> joiner;
  const auto join = [&](std::size_t /*height*/, const Quad& children) {
    return store.join(children);
  };
  bool is_empty = true;
  leaves.pack_blocks(pattern, x, y, store, [&](Cell corner, NodeId square) {
    joiner.place(0, corner.x / block_side, corner.y / block_side, square, join);
    is_empty = false;
  });
  if (is_empty) return {};
  const auto root = joiner.finish(1, join);
  const int level = block_level + leaves.scale() + static_cast<int>(root.height);
  return {root.id, level, {root.column << level, root.row << level}};
}

Tree export_tree(Store& store, NodeId root, int level) {
  return Survivors::of(store, root).copied(root, level);
}

Bulk bulk_of(Store& store, NodeId root, int height) {
  const Survivors tree = Survivors::of(store, root);
  Bulk bulk{
      static_cast<double>(tree.node_count() * sizeof(Quad) + tree.leaf_count() * sizeof(Block))};
  std::vector<float> counts(std::size_t{tree.node_count()} + tree.leaf_count());
  const auto count = [&](const auto& self, NodeId id, int above) -> float {
    const NodeId rank = tree.renamed(id);
    float& blocks = counts[(rank & ~leaf_bit) + ((rank & leaf_bit) != 0 ? tree.node_count() : 0)];
    if (id == 0 || blocks != 0) return blocks;
    bulk.stored_blocks += above == 0 ? 1 : 0;
    if (above <= 0) return blocks = 1;
    for (const NodeId child : store.nodes[id].key) blocks += self(self, child, above - 1);
    return blocks = std::min(blocks, 1e30F);
  };
  bulk.blocks = count(count, root, height);
  return bulk;
}

}  // namespace swarlife
