#pragma once

// Looks up many squares at once, so that their cache misses overlap. The vector code settles most,
// and the few that are new, or lack a result, follow one by one.

#include <algorithm>
#include <span>

#include "engine/hash/leaf_rule.hpp"
#include "engine/hash/squares.hpp"
#include "engine/hash/store.hpp"
#include "support/numbers.hpp"

namespace swarlife {

constexpr std::size_t most_in_group = 128;

/// A square's number among those of a group.
using Place = std::uint32_t;

/// A place that waits for the result of a node or a note.
struct Task {
  Place place;
  NodeId holder;
};

/// For each place, the node or note that holds its result, and that result.
struct Answers {
  NodeId* holders;
  NodeId* results;
};

inline NodeId result_of(Node& node) {
  return std::atomic_ref(node.result).load(std::memory_order_acquire);
}

/// One thread's way into the store. `Shared` says whether there are others. Each call works on the
/// first `count` of keys(), and may write a vector's worth of junk behind its answers.
template <bool Shared>
class Batch {
 public:
  Batch(Store& store, const LeafRule& rule, Allowance& allowance)
      : store_(store), rule_(rule), allowance_(allowance), finder_(store.nodes.finder()) {}

  /// Once the store is full, the ids given out are valid but wrong.
  [[nodiscard]] bool is_full() const { return is_full_; }

  [[nodiscard]] Quad* keys() { return room_->keys.data(); }

  void join(std::size_t count, NodeId* ids) {
    intern(count, ids, nullptr, [](std::size_t /*i*/, NodeId /*id*/) {});
  }

  /// Answers the places from `first` on, and appends a task for each result that is not known.
  [[gnu::noinline]] Task* find_results(std::size_t count, Answers answers, std::size_t first,
                                       Task* tasks) {
    NodeId* const results = answers.results + first;
    Node* const nodes = finder_.items;
    intern(count, answers.holders + first, results, [&](std::size_t i, NodeId id) {
      *tasks = {static_cast<Place>(first + i), id};
      tasks += is_known(results[i] = result_of(nodes[id])) ? 0 : 1;
    });
    return tasks;
  }

  /// Replaces the keys with those of their squares' notes of a shorter step.
  void turn_to_notes(std::size_t count, std::uint64_t note) {
    NodeId* const ids = room_->numbers.data();
    join(count, ids);
    for (std::size_t i = 0; i < count; ++i)
      keys()[i] = ids[i] == 0 ? Quad{} : note_for(ids[i], note);
  }

  /// The centres of squares of a level, as they are.
  [[gnu::noinline]] void centres(std::size_t count, int level, NodeId* ids) {
    if (level == block_level + 1) return step_leaves(count, 0, 0, ids);
    const Node* const nodes = finder_.items;
    for (Quad& key : std::span(keys(), count)) {
      key = {nodes[key[0]].key[3], nodes[key[1]].key[2], nodes[key[2]].key[1],
             nodes[key[3]].key[0]};
    }
    join(count, ids);
  }

  /// The centres, some generations on, of squares whose quarters are leaves.
  void step_leaves(std::size_t count, int generations, int parity, NodeId* ids) {
    CentreJob* const jobs = room_->jobs.data();
    Place* const places = room_->numbers.data();
    std::size_t busy = 0;
    for (Place place = 0; place < count; ++place) {
      const Quad key = keys()[place];
      for (std::size_t i = 0; i < 4; ++i) {
        __builtin_prefetch(jobs[busy].blocks[i] = &store_.block(key[i]));
      }
      ids[places[busy] = place] = 0;
      busy += is_all_zero(key) ? 0 : 1;
    }
    rule_.step_centres({jobs, busy}, generations, parity);
    const auto finder = store_.leaves.finder();
    Probe* const probes = room_->probes.data();
    for (std::size_t i = 0; i < busy; ++i)
      finder.prefetch_slot(probes[i] = finder.probe_for(jobs[i].centre));
    for (std::size_t i = 0; i < busy; ++i) finder.prefetch_item(probes[i]);
    for (std::size_t i = 0; i < busy; ++i) {
      if (is_all_zero(jobs[i].centre)) continue;
      const NodeId index = unless_full(store_.leaves.template intern<Shared>(
          finder, jobs[i].centre, probes[i], allowance_.leaves));
      ids[places[i]] = index == 0 ? 0 : index | leaf_bit;
    }
  }

 private:
  static constexpr std::size_t most_squares = most_in_group * first_squares + keys_in_vector;

  /// Any key is safe to look for, so what is left in it does no harm.
  struct Room {
    std::array<Quad, most_squares> keys;
    std::array<std::uint32_t, most_squares> numbers;
    std::array<std::uint32_t, most_squares> starts;
    std::array<std::uint32_t, most_squares> checks;
    std::array<std::uint64_t, most_squares / 64 + 1> left;
    std::array<Probe, most_squares> probes;
    std::array<CentreJob, most_squares> jobs;
  };

  static Room* room_in(Pages& pages) {
    if (pages.bytes() == 0) pages = Pages(sizeof(Room));
    return pages.as<Room>();
  }

  NodeId unless_full(NodeId index) {
    if (index != no_room) [[likely]] {
      return index;
    }
    is_full_ = true;
    return 0;
  }

  /// Calls follow_up(i, id) for each key that the vector code has left.
  void intern(std::size_t count, NodeId* ids, NodeId* results, auto follow_up) {
    store_.find_nodes(search_, count, ids, results);
    const Room& room = *room_;
    const auto finder = finder_;
    for (std::size_t first = 0; first < count; first += 64) {
      const std::uint64_t listed = low_bits(static_cast<std::int64_t>(count - first));
      for (std::uint64_t left = room.left[first / 64] & listed; left != 0; left &= left - 1) {
        const std::size_t i = first + static_cast<unsigned>(std::countr_zero(left));
        const NodeId id = ids[i] =
            is_all_zero(room.keys[i])
                ? 0
                : unless_full(store_.nodes.template intern<Shared>(
                      finder, room.keys[i], {room.starts[i], room.checks[i]}, allowance_.nodes));
        follow_up(i, id);
      }
    }
  }

  Store& store_;
  const LeafRule& rule_;
  Allowance& allowance_;
  Interner<Node>::Finder finder_;
  Room* room_ = room_in(allowance_.room);
  NodeSearch search_{finder_.table,      finder_.items,        keys(),
                     room_->left.data(), room_->starts.data(), room_->checks.data()};
  bool is_full_ = false;
};

}  // namespace swarlife
