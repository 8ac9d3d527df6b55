#pragma once

// Threads that work in lock-step. A step of the quick engine lasts some 20 microseconds and each
// thread must keep the same tiles in its cache, which a task scheduler does not promise; so these
// threads have fixed roles, and spin for a moment before they sleep.

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <thread>
#include <vector>

namespace swarlife {

/// Called in each round of a busy wait.
void relax_cpu();

class Team {
 public:
  Team() = default;
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  /// Runs job(0) on the caller and job(1..members-1) on threads that start when first needed, and
  /// waits for all. Only job(0) may throw, and only when nobody waits for it.
  void run(unsigned members, const std::function<void(unsigned)>& job);

  /// Within a job: waits for all members. The last to arrive runs `then` before any goes on.
  template <class Then>
  void meet(Then&& then) {
    if (members_ == 1) return then();
    const std::uint32_t round = meetings_.value.load(std::memory_order_relaxed);
    if (arrived_.fetch_add(1, std::memory_order_acq_rel) + 1 < members_) {
      return meetings_.wait_past(round);
    }
    then();
    arrived_.store(0, std::memory_order_relaxed);
    meetings_.advance();
  }

  void meet() {
    meet([] {});
  }

 private:
  struct alignas(128) Counter {
    std::atomic<std::uint32_t> value{0};

    void advance();
    void wait_past(std::uint32_t seen) const;
  };

  struct Helper {
    Counter starts;
    Counter ends;
    std::thread thread;
  };

  void serve(Helper& helper, unsigned member);

  std::vector<std::unique_ptr<Helper>> helpers_;
  const std::function<void(unsigned)>* job_ = nullptr;  // Null tells a helper to leave.
  unsigned members_ = 1;
  alignas(128) std::atomic<unsigned> arrived_{0};
  Counter meetings_;
};

}  // namespace swarlife
