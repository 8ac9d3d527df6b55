#pragma once

// Looks up many squares at once. A lookup is two cache misses, one after the other, and little
// else; in a batch they overlap. Each pass over a batch is free of branches that depend on the
// data, except the last, which takes only the squares that the guesses did not find.

#include <algorithm>
#include <span>
#include <vector>

#include "engine/hash/leaf_rule.hpp"
#include "engine/hash/store.hpp"

namespace swarlife {

/// Apart, so that scratch() is small enough to be inlined.
template <class T>
[[gnu::noinline]] void enlarge(std::vector<T>& buffer, std::size_t count) {
  buffer.resize(2 * count);
}

/// The first `count` elements of a buffer that only ever grows.
template <class T>
std::span<T> scratch(std::vector<T>& buffer, std::size_t count) {
  if (buffer.size() < count) [[unlikely]] {
    enlarge(buffer, count);
  }
  return {buffer.data(), count};
}

/// Takes each item through three stages. A stage keeps far enough ahead of the next for what it
/// prefetches to arrive, and memory stays busy while the last one works.
template <class T>
void run_staggered(T* begin, T* end, auto first, auto second, auto third) {
  constexpr std::ptrdiff_t lead = 40;
  T* at_first = begin + std::min(2 * lead, end - begin);
  T* at_second = begin + std::min(lead, end - begin);
  T* at_third = begin;
  std::for_each(begin, at_first, first);
  std::for_each(begin, at_second, second);
  while (at_first != end) {
    first(*at_first++);
    second(*at_second++);
    third(*at_third++);
  }
  std::for_each(at_second, end, second);
  std::for_each(at_third, end, third);
}

/// One thread's way into the store. `Shared` says whether there are others.
template <bool Shared>
class Batch {
 public:
  Batch(Store& store, const LeafRule& rule, Allowance& allowance)
      : store_(store), rule_(rule), allowance_(allowance) {}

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
    rule_.step_centres(jobs, generations, parity);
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
  struct Lookup {
    std::uint64_t hash;
    std::uint32_t place;  // In the batch.
    std::uint32_t guess;
  };

  template <class Item, class KeyAt>
  void intern(Interner<Item>& items, IndexRange& range, NodeId mark, std::span<NodeId> ids,
              KeyAt key_at) {
    Lookup* const first = scratch(lookups_, ids.size()).data();
    Lookup* end = first;
    for (std::uint32_t place = 0; place < ids.size(); ++place) {
      ids[place] = 0;
      end->place = place;
      end += Interner<Item>::is_zero(key_at(place)) ? 0 : 1;
    }
    const auto finder = items.finder();
    Lookup* unfound = first;
    run_staggered(
        first, end,
        [&](Lookup& lookup) {
          lookup.hash = Interner<Item>::hash_of(key_at(lookup.place));
          finder.prefetch_slot(lookup.hash);
        },
        [&](Lookup& lookup) { lookup.guess = finder.guess(lookup.hash); },
        [&](const Lookup lookup) {
          ids[lookup.place] = lookup.guess | mark;
          *unfound = lookup;
          unfound += finder.holds(lookup.guess, key_at(lookup.place)) ? 0 : 1;
        });
    for (const Lookup& lookup : std::span(first, unfound)) {
      const NodeId index = items.template intern<Shared>(key_at(lookup.place), lookup.hash, range);
      if (index == Interner<Item>::no_room) [[unlikely]] {
        is_full_ = true;
        ids[lookup.place] = 0;
      } else {
        ids[lookup.place] = index | mark;
      }
    }
  }

  Store& store_;
  const LeafRule& rule_;
  Allowance& allowance_;
  bool is_full_ = false;
  std::vector<Quad> quads_;
  std::vector<CentreJob> jobs_;
  std::vector<Lookup> lookups_;
};

}  // namespace swarlife
