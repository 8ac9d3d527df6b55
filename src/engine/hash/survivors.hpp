#pragma once

#include <cstdint>
#include <vector>

#include "engine/hash/store.hpp"

namespace swarlife {

/// The nodes and leaves that a garbage collection keeps.
class Survivors {
 public:
  /// With `with_results`, a node keeps its result alive. Without, it keeps it only by luck.
  Survivors(Store& store, bool with_results, const Pause& pause);

  void keep(NodeId id);
  void keep_with_result(NodeId id);

  [[nodiscard]] std::uint32_t node_count() const { return nodes_.count; }
  [[nodiscard]] std::uint32_t leaf_count() const { return leaves_.count; }

  /// Slides the survivors to the front, in order, and returns the root's new id. The store's
  /// tables must then be rebuilt.
  NodeId compact(NodeId root);

 private:
  struct Marks {
    std::vector<std::uint64_t> words;
    std::vector<std::uint32_t> marked_before;  // For each word.
    std::uint32_t count = 1;

    explicit Marks(std::uint32_t size);
    [[nodiscard]] bool has(std::uint32_t index) const {
      return (words[index / 64] >> index % 64 & 1) != 0;
    }
    bool add(std::uint32_t index);
    void number();
    [[nodiscard]] std::uint32_t rank(std::uint32_t index) const;
  };

  [[nodiscard]] NodeId renamed(NodeId id) const;

  Store* store_;
  const Pause* pause_;
  bool with_results_;
  Marks nodes_;
  Marks leaves_;
  std::vector<NodeId> pending_;
};

}  // namespace swarlife
