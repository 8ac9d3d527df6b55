#include "engine/hash/survivors.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>

#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// The items that a thread takes at a time; a multiple of 64.
constexpr std::uint32_t collected_at_once = 1024;

int child_count(const Node& node) { return is_note(node) ? 1 : 4; }

}  // namespace

Survivors::Marks::Marks(std::uint32_t items) : size(items), words(items / 64 + 1) { words[0] = 1; }

inline bool Survivors::Marks::add(std::uint32_t index, bool is_shared) {
  const std::atomic_ref word(words[index / 64]);
  const std::uint64_t bit = std::uint64_t{1} << index % 64;
  const std::uint64_t before = word.load(std::memory_order_relaxed);
  if ((before & bit) != 0) return false;
  if (is_shared) return (word.fetch_or(bit, std::memory_order_relaxed) & bit) == 0;
  word.store(before | bit, std::memory_order_relaxed);
  return true;
}

void Survivors::Marks::number() {
  marked_before.resize(words.size());
  std::uint32_t sum = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    marked_before[i] = sum;
    if (words[i] != 0) sum += bits_set_in(std::array{words[i]});
  }
  count = sum;
}

/// `first` is a multiple of 64, and so is `end` unless no mark lies behind it.
void Survivors::Marks::for_each(std::uint32_t first, std::uint32_t end, const auto& visit) const {
  for (std::uint32_t start = first; start < end; start += 64) {
    for (std::uint64_t left = words[start / 64]; left != 0; left &= left - 1)
      visit(start + std::countr_zero(left));
  }
}

inline std::uint32_t Survivors::Marks::rank(std::uint32_t index) const {
  return marked_before[index / 64] +
         bits_set_in(std::array{words[index / 64] & low_bits(index % 64)});
}

// Threads start from different nodes, and whichever comes to a node first goes on below it.
Survivors::Survivors(Store& store, std::span<const NodeId> roots, NodeId first_new,
                     bool with_results, const Chore& chore)
    : store_(&store),
      with_results_(with_results),
      is_shared_(chore.threads > 1),
      nodes_(store.nodes.size()),
      leaves_(store.leaves.size()) {
  const std::uint32_t end = store.nodes.size();
  std::atomic<std::size_t> next_root = 0;
  std::atomic<NodeId> next_new = first_new;
  chore.team.run(chore.threads, [&](unsigned member) {
    std::vector<NodeId> pending;
    for (std::size_t i = 0; (i = next_root++) < roots.size();) {
      reach(roots[i], pending);
      follow(pending, chore, member);
    }
    for (NodeId first = 0; (first = next_new.fetch_add(collected_at_once)) < end;) {
      for (NodeId id = first; id < std::min(first + collected_at_once, end); ++id)
        reach(id, pending);
      follow(pending, chore, member);
      if (member == 0 && (first - first_new) / collected_at_once % 16 == 0) chore.pause();
      if (chore.team.has_failed()) return;
    }
  });
  nodes_.number();
  leaves_.number();
}

Survivors Survivors::of(Store& store, NodeId root) {
  Team alone;
  return {store, {&root, 1}, Interner<Node>::most_items, false, {alone, 1, stop_point}};
}

inline void Survivors::reach(NodeId id, std::vector<NodeId>& pending) {
  if ((id & leaf_bit) != 0) {
    leaves_.add(id & ~leaf_bit, is_shared_);
  } else if (nodes_.add(id, is_shared_)) {
    __builtin_prefetch(&store_->nodes[id]);
    pending.push_back(id);
  }
}

// Several nodes at a time, so that their cache misses overlap.
void Survivors::follow(std::vector<NodeId>& pending, const Chore& chore, unsigned member) {
  constexpr unsigned rounds_between_pauses = 1024;
  std::array<NodeId, 32> batch{};
  for (unsigned round = 1; !pending.empty() && !chore.team.has_failed(); ++round) {
    const std::size_t count = std::min(pending.size(), batch.size());
    std::copy_n(&pending[pending.size() - count], count, batch.begin());
    pending.resize(pending.size() - count);
    for (const NodeId id : std::span(batch).first(count)) {
      const Node& node = store_->nodes[id];
      for (int i = 0; i < child_count(node); ++i) reach(node.key[i], pending);
      if (with_results_ && is_known(node.result)) reach(node.result, pending);
    }
    if (member == 0 && round % rounds_between_pauses == 0) chore.pause();
  }
}

NodeId Survivors::renamed(NodeId id) const {
  const Marks& marks = (id & leaf_bit) != 0 ? leaves_ : nodes_;
  if (!is_known(id) || !marks.has(id & ~leaf_bit)) return unknown_result;
  return marks.rank(id & ~leaf_bit) | (id & leaf_bit);
}

Tree Survivors::copied(NodeId root, int level) const {
  Tree tree{.root = renamed(root) & ~leaf_bit, .level = level};
  tree.leaves.reserve(leaves_.count);
  tree.nodes.reserve(nodes_.count);
  leaves_.for_each(0, leaves_.size, [&](NodeId id) { tree.add_leaf(store_->block(id)); });
  nodes_.for_each(0, nodes_.size, [&](NodeId id) {
    Quad children = store_->nodes[id].key;
    for (NodeId& child : children) child = renamed(child) & ~leaf_bit;
    tree.add_node(children);
  });
  return tree;
}

// In each round every thread reads a stretch before any writes. Items only move down, so none lands
// on one that has yet to be read.
template <class Item>
void Survivors::slide(Interner<Item>& items, const Marks& marks, std::span<Item> room,
                      const Chore& chore, unsigned member) const {
  const std::uint32_t size = items.size();
  for (std::uint32_t round = 0; round < size; round += chore.threads * collected_at_once) {
    const std::uint32_t first = std::min(round + member * collected_at_once, size);
    const std::uint32_t end = std::min(first + collected_at_once, size);
    std::size_t count = 0;
    marks.for_each(first, end, [&](std::uint32_t index) {
      Item& item = room[count++] = items[index];
      if constexpr (std::is_same_v<Item, Node>) {
        for (int i = 0, children = child_count(item); i < children; ++i)
          item.key[i] = renamed(item.key[i]);
        item.result = renamed(item.result);
      }
    });
    for (std::uint32_t index = std::max(first, marks.count); index < end; ++index)
      items[index] = {};
    chore.team.meet(member);
    if (count > 0) std::copy_n(room.begin(), count, &items[marks.rank(first)]);
  }
}

NodeId Survivors::compact(NodeId root, const Chore& chore) {
  const UnderStopScope none(nullptr);  // No hook may look at the store, or throw, half way.
  std::vector<Node> nodes(std::size_t{chore.threads} * collected_at_once);
  std::vector<Leaf> leaves(nodes.size());
  chore.team.run(chore.threads, [&](unsigned member) {
    slide(store_->leaves, leaves_, share_of(std::span(leaves), member, chore.threads), chore,
          member);
    slide(store_->nodes, nodes_, share_of(std::span(nodes), member, chore.threads), chore, member);
  });
  return renamed(root);
}

}  // namespace swarlife
