#pragma once

// How the threads of a search pass work to each other. A thread with nothing to do opens its desk,
// and any other may put a group of nodes on it. So an idle thread watches one cache line of its
// own, and takes none from those that work.

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>
#include <span>
#include <thread>
#include <vector>

#include "engine/hash/batch.hpp"
#include "engine/hash/step.hpp"

namespace swarlife {

/// Nodes of one level whose results are marked as under way.
struct Errand {
  std::span<const NodeId> group;
  int level;
  Stride stride;
};

class Desks {
 public:
  explicit Desks(unsigned members) : desks_(members) {}

  [[nodiscard]] std::size_t open_for(int level) const {
    return std::ranges::count_if(desks_, [&](const Desk& desk) { return desk.takes(level); });
  }

  /// Returns whether a thread has taken it. The search for one starts after `member`.
  bool hand_out(const Errand& errand, unsigned member) {
    for (std::size_t i = 1; i < desks_.size(); ++i) {
      Desk& desk = desks_[(member + i) % desks_.size()];
      int open = desk.state.load(std::memory_order_relaxed);
      if (open < errand.level || !desk.state.compare_exchange_strong(open, being_filled)) continue;
      std::ranges::copy(errand.group, desk.holders.begin());
      desk.errand = {std::span(desk.holders).first(errand.group.size()), errand.level,
                     errand.stride};
      desk.state.store(filled, std::memory_order_release);
      return true;
    }
    return false;
  }

  /// Waits for an errand of at most that level, while `is_idle()`. It is valid until the next wait.
  std::optional<Errand> await(unsigned member, int level, const auto& is_idle) {
    Desk& desk = desks_[member];
    desk.state.store(level, std::memory_order_release);
    for (unsigned spins = 1; desk.takes(level) && is_idle(); ++spins) pause(spins);
    if (desk.state.compare_exchange_strong(level, closed)) return std::nullopt;
    for (unsigned spins = 1; desk.state.load(std::memory_order_acquire) != filled; ++spins) {
      pause(spins);
    }
    return desk.errand;
  }

  void note_nodes_done(unsigned member, std::uint64_t count) {
    desks_[member].nodes_done.store(count, std::memory_order_relaxed);
  }

  [[nodiscard]] std::uint64_t nodes_done() const {
    std::uint64_t count = 0;
    for (const Desk& desk : desks_) count += desk.nodes_done.load(std::memory_order_relaxed);
    return count;
  }

 private:
  static constexpr int closed = 0;
  static constexpr int being_filled = -1;
  static constexpr int filled = -2;

  struct alignas(128) Desk {
    std::atomic<int> state{closed};  // While it is open: the highest level that it takes.
    Errand errand{};
    std::array<NodeId, most_in_group> holders{};
    alignas(64) std::atomic<std::uint64_t> nodes_done{0};

    [[nodiscard]] bool takes(int level) const {
      return state.load(std::memory_order_relaxed) >= level;
    }
  };

  /// Yielding lets the awaited thread run where there are more threads than cores.
  static void pause(unsigned spins) { spins % 256 == 0 ? std::this_thread::yield() : relax_cpu(); }

  std::vector<Desk> desks_;
};

}  // namespace swarlife
