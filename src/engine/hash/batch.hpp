#pragma once

// Looks up many squares at once. A lookup is two cache misses, one after the other; in a batch they
// overlap. Each pass over a batch is free of branches that depend on the data, except the last,
// which takes only the squares that the guesses did not settle.

#include <algorithm>
#include <memory>
#include <span>

#include "engine/hash/lattice.hpp"
#include "engine/hash/leaf_rule.hpp"
#include "engine/hash/store.hpp"

namespace swarlife {

constexpr std::size_t most_in_group = 128;

/// A place that waits for the result of a node or a note.
struct Task {
  Place place;
  NodeId holder;
};

inline NodeId result_of(Node& node) {
  return std::atomic_ref(node.result).load(std::memory_order_acquire);
}

/// One thread's way into the store. `Shared` says whether there are others. Each call works on the
/// squares that list() was last given, and writes to their places in `out`.
template <bool Shared>
class Batch {
 public:
  Batch(Store& store, const LeafRule& rule, Allowance& allowance)
      : store_(store), rule_(rule), allowance_(allowance) {}

  /// Once the store is full, the ids given out are valid but wrong.
  [[nodiscard]] bool is_full() const { return is_full_; }

  template <std::size_t Count>
  void list(const NodeId* lattices, Place end, const std::array<Place, Count>& places) {
    lattices_ = lattices;
    end_ = list_squares(lattices, end, places, room_->places.data());
  }

  void join(NodeId* out) { join(in_lattices(), out); }

  /// Writes the results that are known, and appends a task for each other.
  Task* find_results(NodeId* out, Task* tasks) { return find_results(in_lattices(), out, tasks); }

  /// The same for a shorter step.
  Task* find_noted_results(std::uint64_t note, NodeId* out, Task* tasks) {
    join(out);
    if (is_full_) return tasks;
    for (const Place place : places()) room_->quads[place] = note_for(out[place], note);
    return find_results(in_quads(), out, tasks);
  }

  /// The centres of squares of a level, as they are.
  void centres(int level, NodeId* out) {
    if (level == block_level + 1) return step_leaves(0, 0, out);
    const Node* const nodes = &store_.nodes[0];
    keep_listed([&](Place place) {
      const NodeId* const ids = lattices_ + place;
      room_->quads[place] = {nodes[ids[0]].key[3], nodes[ids[1]].key[2],
                             nodes[ids[lattice_pitch]].key[1],
                             nodes[ids[lattice_pitch + 1]].key[0]};
      return !is_all_zero(room_->quads[place]);
    });
    join(in_quads(), out);
  }

  /// The centres, some generations on, of squares whose quarters are leaves.
  void step_leaves(int generations, int parity, NodeId* out) {
    CentreJob* const jobs = room_->jobs.data();
    std::uint16_t count = 0;
    for (const Place place : places()) {
      for (std::size_t i = 0; i < 4; ++i) {
        const Block* const block = &store_.block(lattices_[place + four_places[i]]);
        __builtin_prefetch(jobs[count].blocks[i] = block);
      }
      room_->job_at[place] = count++;
    }
    rule_.step_centres({jobs, count}, generations, parity);
    const auto centre_at = [&](Place place) {
      return Interner<Leaf>::words_of(jobs[room_->job_at[place]].centre);
    };
    keep_listed([&](Place place) { return !is_all_zero(centre_at(place)); });
    intern(
        store_.leaves, allowance_.leaves, centre_at,
        [out](Place place, Leaf& /*leaf*/, NodeId index) {
          out[place] = index == 0 ? 0 : index | leaf_bit;
          return true;
        },
        [](Place /*place*/, NodeId /*index*/) {});
  }

 private:
  static constexpr std::size_t most_squares = most_in_group * nine_places.size() + 1;

  /// Left unset, so that a short step touches little of it.
  struct Room {
    std::array<Place, most_squares> places;
    std::array<std::uint64_t, most_squares> probes;
    std::array<std::uint32_t, most_squares> guesses;
    std::array<std::uint32_t, most_squares> unsettled;
    std::array<Quad, most_in_group * lattice_size> quads;
    std::array<std::uint16_t, most_in_group * lattice_size> job_at;
    std::array<CentreJob, most_squares> jobs;
  };

  [[nodiscard]] std::span<Place> places() const { return {room_->places.data(), end_}; }

  [[nodiscard]] auto in_lattices() const {
    return [lattices = lattices_](Place place) { return key_at(lattices, place); };
  }

  [[nodiscard]] auto in_quads() const {
    return [quads = room_->quads.data()](Place place) {
      return Interner<Node>::words_of(quads[place]);
    };
  }

  void keep_listed(auto is_kept) {
    Place* end = room_->places.data();
    for (const Place place : places()) {
      *end = place;
      end += is_kept(place) ? 1 : 0;
    }
    end_ = end;
  }

  void join(auto key_of, NodeId* out) {
    intern(
        store_.nodes, allowance_.nodes, key_of,
        [out](Place place, Node& /*node*/, NodeId id) {
          out[place] = id;
          return true;
        },
        [](Place /*place*/, NodeId /*id*/) {});
  }

  Task* find_results(auto key_of, NodeId* out, Task* tasks) {
    intern(
        store_.nodes, allowance_.nodes, key_of,
        [out](Place place, Node& node, NodeId /*id*/) {
          return is_known(out[place] = result_of(node));
        },
        [&tasks](Place place, NodeId id) {
          *tasks++ = {place, id};
        });
    return tasks;
  }

  /// take(place, item, index) is called on a guess too, and then again if the guess was wrong.
  /// Where it answers false for the right item, wait(place, index) follows.
  template <class Item>
  void intern(Interner<Item>& items, IndexRange& range, auto key_of, auto take, auto wait) {
    const auto finder = items.finder();
    const std::size_t count = places().size();
    Room& room = *room_;
    for (std::size_t i = 0; i < count; ++i) {
      finder.prefetch_slot(room.probes[i] = finder.probe_for(key_of(room.places[i])));
    }
    for (std::size_t i = 0; i < count; ++i) {
      finder.prefetch_item(room.guesses[i] = finder.guess(room.probes[i]));
    }
    std::uint32_t* end = room.unsettled.data();
    for (std::size_t i = 0; i < count; ++i) {
      const Place place = room.places[i];
      const bool is_right = finder.holds(room.guesses[i], key_of(place));
      const bool is_taken = take(place, finder.items[room.guesses[i]], room.guesses[i]);
      *end = static_cast<std::uint32_t>(i);
      end += static_cast<unsigned>(!is_right) | static_cast<unsigned>(!is_taken);
    }
    for (const std::uint32_t i : std::span(room.unsettled.data(), end)) {
      const Place place = room.places[i];
      NodeId index = items.template intern<Shared>(finder, key_of(place), room.probes[i], range);
      if (index == Interner<Item>::no_room) [[unlikely]] {
        is_full_ = true;
        index = 0;
      }
      if (!take(place, finder.items[index], index)) wait(place, index);
    }
  }

  Store& store_;
  const LeafRule& rule_;
  Allowance& allowance_;
  std::unique_ptr<Room> room_{new Room};
  const NodeId* lattices_ = nullptr;
  Place* end_ = nullptr;
  bool is_full_ = false;
};

}  // namespace swarlife
