#pragma once

// The hash engine's quadtrees, in which equal squares are one node. A node is 20 bytes and a leaf
// of 16x16 cells 32, each with 8 more in its table. Id 0 is the empty square of every level. A
// leaf's id has the top bit set, so that a node's children settle its level and none is stored.

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/hash/interner.hpp"
#include "kernel/nodes.hpp"
#include "os/team.hpp"
#include "pattern/tree.hpp"

namespace swarlife {

constexpr NodeId leaf_bit = 0x80000000;

/// The result of a shorter step is kept in a node that is only a note: it has the real node, the
/// step, and this mark in place of its children.
constexpr NodeId note_mark = 0xffffffff;

constexpr bool is_note(const Node& node) { return node.key[3] == note_mark; }
constexpr Quad note_for(NodeId node, std::uint64_t step) {
  return {node, static_cast<NodeId>(step), static_cast<NodeId>(step >> 32), note_mark};
}

struct alignas(32) Leaf {
  Block key{};
};

/// What one thread needs to add to the store.
struct Allowance {
  IndexRange nodes;
  IndexRange leaves;
  Pages room;  ///< For its batches. Fresh pages for each step would be a good part of a short one.
};

/// How long work on the whole store is done.
struct Chore {
  Team& team;
  unsigned threads = 1;
  /// Called now and then on the caller's thread. It may throw, which leaves the store usable.
  std::function<void()> pause = [] {};
};

class Store {
 public:
  Store(std::uint64_t memory, unsigned threads, std::string_view instruction_set = {});

  const NodeFinder find_nodes;
  Interner<Node> nodes;
  Interner<Leaf> leaves;

  [[nodiscard]] const Block& block(NodeId id) const { return leaves[id & ~leaf_bit].key; }
  [[nodiscard]] Allowance& allowance(unsigned thread) { return allowances_[thread].ranges; }
  [[nodiscard]] std::uint64_t bytes() const;

  /// What the budget has beyond the store's present capacity.
  [[nodiscard]] double free_bytes() const;

  /// Outside a search. These grow the store if they must, or throw MemoryError.
  NodeId join(const Quad& children);
  NodeId add_leaf(const Block& block);

  /// Makes room for at least that many more, if the budget and the system allow. Ids stay as they
  /// are.
  bool grow(std::size_t more_nodes = 0, std::size_t more_leaves = 0);

  /// Grows if it must.
  bool has_room_for(std::size_t more_nodes) {
    return nodes.size() + more_nodes < nodes.capacity() || grow(more_nodes);
  }

  /// Frees a good share of the store, keeping `root` (whose id changes) and as many results as fit.
  /// `under_way` are the nodes of an interrupted step. Returns whether their results were kept.
  bool collect(NodeId& root, std::span<const NodeId> under_way, const Chore& chore);

  /// Collects, and shrinks by as much as leaves `bytes` of the budget free, if the cells allow.
  void leave_free(double bytes, NodeId& root, const Chore& chore);

  /// Completes the tables after grow() or collect(). A search needs this first.
  void finish_tables(const Chore& chore);

  /// After a search that ended by an exception.
  void clear_marks_of_work_under_way();

  [[noreturn]] void throw_out_of_memory() const;

 private:
  struct alignas(64) PaddedAllowance {
    Allowance ranges;
  };

  /// How many times over the budget holds that many nodes and leaves.
  [[nodiscard]] double headroom(double node_count, double leaf_count) const;

  void rebuild_nodes(std::uint32_t size, double capacity);
  void rebuild_leaves(std::uint32_t size, double capacity);

  std::uint64_t memory_;
  bool was_refused_ = false;  // By the system, since the last call of grow() began.
  std::vector<PaddedAllowance> allowances_;
};

}  // namespace swarlife
