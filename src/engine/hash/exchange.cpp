#include "engine/hash/exchange.hpp"

#include <algorithm>
#include <bit>
#include <utility>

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
      tree, [&](NodeId leaf, int /*level*/) { return leaves[leaf]; },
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

NodeId& Exporter::copy_of(NodeId id) {
  return copies_.as<NodeId>()[(id & ~leaf_bit) + ((id & leaf_bit) != 0 ? first_leaf_ : 0)];
}

NodeId Exporter::copy(const Store& store, NodeId id, Tree& tree) {
  NodeId& known = copy_of(id);
  if (id == 0 || known != 0) return known;
  if ((id & leaf_bit) != 0) return known = tree.add_leaf(store.block(id));
  Quad children = store.nodes[id].key;
  for (const NodeId child : children) {
    __builtin_prefetch(&copy_of(child));
    if ((child & leaf_bit) != 0) {
      __builtin_prefetch(&store.block(child));
    } else {
      __builtin_prefetch(&store.nodes[child]);
    }
  }
  for (NodeId& child : children) child = copy(store, child, tree);
  return known = tree.add_node(children);
}

void Exporter::forget(const Store& store, NodeId id) {
  if (std::exchange(copy_of(id), 0) == 0 || (id & leaf_bit) != 0) return;
  for (const NodeId child : store.nodes[id].key) forget(store, child);
}

void Exporter::make_room(const Store& store) {
  first_leaf_ = store.nodes.size();
  if (copies_.bytes() >= (first_leaf_ + store.leaves.size()) * sizeof(NodeId)) return;
  const std::size_t bytes =
      (std::size_t{store.nodes.capacity()} + store.leaves.capacity()) * sizeof(NodeId);
  // The spare keeps the end in a huge page too. Small ones would each fault twice.
  copies_ = Pages(bytes > Pages::huge_page / 2 ? bytes + Pages::huge_page : bytes);
}

void Exporter::clean_up(const Store& store, NodeId root, std::size_t nodes) {
  // Fresh pages are cheaper than a second walk, unless the tree is a small part of the store.
  if (nodes < store.nodes.size() / 64) {
    forget(store, root);
  } else {
    *this = {};
  }
}

Tree Exporter::export_tree(const Store& store, NodeId root, int level) {
  make_room(store);
  Tree tree;
  tree.level = level;
  try {
    tree.root = copy(store, root, tree);
  } catch (...) {
    *this = {};
    throw;
  }
  clean_up(store, root, tree.nodes.size());
  return tree;
}

float Exporter::count_blocks(const Store& store, NodeId id, int height, Bulk& bulk) {
  if (id == 0 || copy_of(id) != 0) return std::bit_cast<float>(copy_of(id));
  float blocks = 0;
  if ((id & leaf_bit) == 0) {
    for (const NodeId child : store.nodes[id].key) {
      blocks += count_blocks(store, child, height - 1, bulk);
    }
  }
  blocks = height > 0 ? std::min(blocks, 1e30F) : 1;
  bulk.tree_bytes += (id & leaf_bit) != 0 ? sizeof(Block) : sizeof(Quad);
  bulk.stored_blocks += height == 0 ? 1 : 0;
  copy_of(id) = std::bit_cast<NodeId>(blocks);
  return blocks;
}

Bulk Exporter::measure(const Store& store, NodeId root, int height) {
  make_room(store);
  Bulk bulk;
  bulk.blocks = count_blocks(store, root, height, bulk);
  clean_up(store, root, static_cast<std::size_t>(bulk.tree_bytes / sizeof(Block)));
  return bulk;
}

}  // namespace swarlife
