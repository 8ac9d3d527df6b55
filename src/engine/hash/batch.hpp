#pragma once

// Looks up many squares at once. A lookup is two cache misses, one after the other, and little
// else; in a batch they overlap. Each pass over a batch is free of branches that depend on the
// data, except the last, which takes only the squares that the guesses did not find.

#include <span>
#include <vector>

#include "engine/hash/store.hpp"
#include "kernel/kernel.hpp"

namespace swarlife {

/// The first `count` elements of a buffer that only ever grows.
template <class T>
std::span<T> scratch(std::vector<T>& buffer, std::size_t count) {
  if (buffer.size() < count) [[unlikely]] {
    buffer.resize(2 * count);
  }
  return {buffer.data(), count};
}

/// One thread's way into the store. `Shared` says whether there are others.
template <bool Shared>
class Batch {
 public:
  Batch(Store& store, const Kernel& kernel, Allowance& allowance)
      : store_(store), kernel_(kernel), allowance_(allowance) {}

  /// Once the store is full, the ids given out are valid but wrong.
  [[nodiscard]] bool is_full() const { return is_full_; }

  /// Room for the squares that the next call works on, each given by its four quarters.
  std::span<Quad> quads(std::size_t count) { return scratch(quads_, count); }

  void join(std::span<NodeId> ids) {
    intern(store_.nodes, allowance_.nodes, 0, ids,
           [quads = quads_.data()](std::size_t i) -> const Quad& { return quads[i]; });
  }

  /// The centres, some generations on, of squares whose quarters are leaves.
  void step_leaves(std::span<NodeId> ids, int generations, int parity) {
    const std::span<CentreJob> jobs = scratch(jobs_, ids.size());
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      for (std::size_t quarter = 0; quarter < 4; ++quarter) {
        __builtin_prefetch(jobs[i].blocks[quarter] = &store_.block(quads_[i][quarter]));
      }
    }
    kernel_.step_centres(jobs, generations, parity);
    intern(store_.leaves, allowance_.leaves, leaf_bit, ids,
           [jobs](std::size_t i) -> const Block& { return jobs[i].centre; });
  }

  /// The centres of squares of a level, as they are.
  void centres(std::span<NodeId> ids, int level) {
    if (level == block_level + 1) return step_leaves(ids, 0, 0);
    for (Quad& quad : quads(ids.size())) {
      for (std::size_t i = 0; i < 4; ++i) quad[i] = store_.nodes[quad[i]].key[3 - i];
    }
    join(ids);
  }

 private:
  template <class Item, class KeyAt>
  void intern(Interner<Item>& items, IndexRange& range, NodeId mark, std::span<NodeId> ids,
              KeyAt key_at) {
    std::uint64_t* const hashes = scratch(hashes_, ids.size()).data();
    std::uint32_t* const unfound = scratch(unfound_, ids.size() + 1).data();
    for (std::size_t i = 0; i < ids.size(); ++i) {
      items.prefetch_slot(hashes[i] = Interner<Item>::hash_of(key_at(i)));
    }
    for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = items.guess(hashes[i]);
    std::size_t count = 0;
    for (std::size_t i = 0; i < ids.size(); ++i) {
      unfound[count] = static_cast<std::uint32_t>(i);
      count += items.holds(ids[i], key_at(i)) ? 0 : 1;
      ids[i] |= ids[i] != 0 ? mark : 0;
    }
    for (const std::uint32_t i : std::span(unfound, count)) {
      ids[i] = 0;
      if (Interner<Item>::is_zero(key_at(i))) continue;
      const NodeId index = items.template intern<Shared>(key_at(i), hashes[i], range);
      if (index == Interner<Item>::no_room) [[unlikely]] {
        is_full_ = true;
      } else {
        ids[i] = index | mark;
      }
    }
  }

  Store& store_;
  const Kernel& kernel_;
  Allowance& allowance_;
  bool is_full_ = false;
  std::vector<Quad> quads_;
  std::vector<CentreJob> jobs_;
  std::vector<std::uint64_t> hashes_;
  std::vector<std::uint32_t> unfound_;
};

}  // namespace swarlife
