#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/hash/store.hpp"

namespace swarlife {

/// The nodes and leaves that a garbage collection keeps, or that a copy of a square holds.
class Survivors {
 public:
  /// Keeps `roots`, the nodes from `first_new` on, and all that they are made of. With
  /// `with_results`, a node keeps its result alive. Without, it keeps it only by luck.
  Survivors(Store& store, std::span<const NodeId> roots, NodeId first_new, bool with_results,
            const Chore& chore);

  /// Only the root, and what it is made of.
  static Survivors of(Store& store, NodeId root);

  [[nodiscard]] std::uint32_t node_count() const { return nodes_.count; }
  [[nodiscard]] std::uint32_t leaf_count() const { return leaves_.count; }

  /// The id that an item has among the survivors, or `unknown_result`.
  [[nodiscard]] NodeId renamed(NodeId id) const;

  /// For the survivors of() that root.
  [[nodiscard]] Tree copied(NodeId root, int level) const;

  /// Slides the survivors to the front, in order, clears the rest, and returns the root's new id.
  /// The store's tables must then be rebuilt.
  NodeId compact(NodeId root, const Chore& chore);

 private:
  struct Marks {
    std::uint32_t size;
    std::vector<std::uint64_t> words;
    std::vector<std::uint32_t> marked_before;  // For each word.
    std::uint32_t count = 0;

    explicit Marks(std::uint32_t items);
    [[nodiscard]] bool has(std::uint32_t index) const {
      return (words[index / 64] >> index % 64 & 1) != 0;
    }
    bool add(std::uint32_t index, bool is_shared);
    void number();
    [[nodiscard]] std::uint32_t rank(std::uint32_t index) const;
    void for_each(std::uint32_t first, std::uint32_t end, const auto& visit) const;
  };

  void reach(NodeId id, std::vector<NodeId>& pending);
  void follow(std::vector<NodeId>& pending, const Chore& chore, unsigned member);

  template <class Item>
  void slide(Interner<Item>& items, const Marks& marks, std::span<Item> room, const Chore& chore,
             unsigned member) const;

  Store* store_;
  bool with_results_;
  bool is_shared_;
  Marks nodes_;
  Marks leaves_;
};

}  // namespace swarlife
