#pragma once

// Threads that work in lock-step. A step of the quick engine lasts some 20 microseconds and each
// thread must keep the same tiles in its cache, which a task scheduler does not promise; so these
// threads have fixed roles, and spin for a moment before they sleep.

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "os/thread.hpp"
#include "support/stop.hpp"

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
  /// waits for all. If a member throws, the others are thrown out of their meetings, and the first
  /// exception is passed on. All are under the caller's StopScope. In the child of a fork the
  /// threads start anew.
  void run(unsigned members, const std::function<void(unsigned)>& job);

  /// Within a job: waits for all members. The last to arrive runs `then` before any goes on.
  template <class Then>
  void meet(Then&& then) {
    if (members_ == 1) return then();
    const std::uint32_t round = meetings_.value.load(std::memory_order_acquire);
    leave_if_failed();
    if (arrived_.fetch_add(1, std::memory_order_acq_rel) + 1 < members_) {
      meetings_.wait_past(round);
      return leave_if_failed();
    }
    then();
    arrived_.store(0, std::memory_order_relaxed);
    meetings_.advance();
  }

  void meet() {
    meet([] {});
  }

  /// Within a job: whether a member has thrown. For long jobs that have no meetings.
  [[nodiscard]] bool has_failed() const { return has_failed_.load(std::memory_order_relaxed); }

 private:
  struct Abandoned {};

  struct alignas(128) Counter {
    std::atomic<std::uint32_t> value{0};

    void advance();
    /// Meanwhile `scope`, if any, is kept up to date for the other threads.
    void wait_past(std::uint32_t seen, StopScope* scope = nullptr) const;
  };

  struct Helper {
    Counter starts;
    Counter ends;
    std::optional<Thread> thread;
  };

  void leave_if_failed() const {
    if (has_failed()) throw Abandoned();
  }

  void gather_helpers(unsigned count);
  void serve(Helper& helper, unsigned member);
  void do_job(unsigned member) noexcept;
  void note_failure() noexcept;

  std::vector<std::unique_ptr<Helper>> helpers_;
  const std::function<void(unsigned)>* job_ = nullptr;  // Null tells a helper to leave.
  StopScope* scope_ = nullptr;
  unsigned members_ = 1;
  std::atomic<bool> has_failed_{false};
  std::exception_ptr failure_;
  alignas(128) std::atomic<unsigned> arrived_{0};
  Counter meetings_;
};

}  // namespace swarlife
