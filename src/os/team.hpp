#pragma once

// Threads that work in lock-step. A step of the quick engine lasts some 20 microseconds and each
// thread must keep the same tiles in its cache, which a task scheduler does not promise; so these
// threads have fixed roles, and spin for a moment before they sleep.

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "os/thread.hpp"
#include "support/stop.hpp"

namespace swarlife {

/// Called in each round of a busy wait.
void relax_cpu();

/// One member's part of some items that are divided evenly.
template <class Item>
std::span<Item> share_of(std::span<Item> items, unsigned member, unsigned members) {
  if (members == 1) return items;
  const std::size_t first = items.size() * member / members;
  return items.subspan(first, items.size() * (member + 1) / members - first);
}

class Team {
 public:
  Team() = default;
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  /// Runs job(0) on the caller and job(1..members-1) on threads that start when first needed, and
  /// waits for all. If a member throws, the others are thrown out of their meetings, and the first
  /// exception is passed on. All are under the caller's StopScope. In the child of a fork the
  /// threads start anew.
  void run(unsigned members, const std::function<void(unsigned)>& job);

  /// Within a job: waits for all members. Member 0 runs `then` before any goes on.
  template <class Then>
  void meet(unsigned member, Then&& then) {
    if (members_ == 1) return then();
    if (member != 0) return attend_meeting(*helpers_[member - 1]);
    await_helpers(&Helper::arrivals);
    leave_if_failed();
    then();
    meetings_.advance();
  }

  void meet(unsigned member) {
    meet(member, [] {});
  }

  /// Within a job: whether a member has thrown. For long jobs that have no meetings.
  [[nodiscard]] bool has_failed() const { return has_failed_.load(std::memory_order_relaxed); }

 private:
  struct Abandoned {};

  struct alignas(128) Counter {
    std::atomic<std::uint32_t> value{0};
    /// The standard library counts those of many atomics together, and so wakes them needlessly.
    std::atomic<std::uint32_t> sleepers{0};

    void advance();
    void wake_sleepers();
    /// Meanwhile `scope`, if any, is kept up to date for the other threads.
    void wait_past(std::uint32_t seen, StopScope* scope = nullptr);
  };

  /// A counter that a helper advances, and how much of that member 0 has seen.
  struct Signal {
    Counter sent;
    std::uint32_t seen = 0;
  };

  /// Were all to count on one cache line, it would have to visit each core in turn.
  struct Helper {
    Counter starts;
    Signal arrivals;
    Signal ends;
    std::optional<Thread> thread;
  };

  [[nodiscard]] auto helpers_at_work() const { return std::span(helpers_).first(members_ - 1); }

  void leave_if_failed() const {
    if (has_failed()) throw Abandoned();
  }

  void gather_helpers(unsigned count);
  void start_helpers();
  void await_helpers(Signal Helper::*signal, StopScope* scope = nullptr);
  void attend_meeting(Helper& helper);
  void serve(Helper& helper, unsigned member);
  void do_job(unsigned member) noexcept;
  void note_failure() noexcept;

  std::vector<std::unique_ptr<Helper>> helpers_;
  const std::function<void(unsigned)>* job_ = nullptr;  // Null tells a helper to leave.
  StopScope* scope_ = nullptr;
  unsigned members_ = 1;
  std::atomic<bool> has_failed_{false};
  std::exception_ptr failure_;
  Counter meetings_;
};

/// Calls `work(member, task)` once for each task below `tasks`, on up to `threads` threads.
template <class Work>
void share_out(Team& team, unsigned threads, std::size_t tasks, const Work& work) {
  std::atomic<std::size_t> next = 0;
  const auto members = static_cast<unsigned>(std::clamp<std::size_t>(tasks, 1, threads));
  team.run(members, [&](unsigned member) {
    for (std::size_t task = next++; task < tasks && !team.has_failed(); task = next++) {
      stop_point();
      work(member, task);
    }
  });
}

}  // namespace swarlife
