#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "os/team.hpp"
#include "support/stop.hpp"

namespace swarlife::inline analysis {

/// Jobs that threads do side by side, and whose results are handed on in order. Any thread fetches
/// jobs when few are left, and hands on whatever has become due, so one that waits for input holds
/// up nothing. A job may last only microseconds, so busy threads take no lock.
template <class Job, class Result>
class OrderedWork {
 public:
  /// A slow job holds up at most `most_waiting` results. Up to `most_fetched` jobs wait for a
  /// thread, which has to be 1 if there is no other to do them while the next is awaited.
  OrderedWork(std::uint64_t most_waiting, std::uint64_t most_fetched)
      : slots_(most_waiting), most_fetched_(most_fetched) {
    slots_[0].arrivals = 1;
  }

  /// `next()` gives an optional job, and none after the last. `work(thread, job)` gives its result,
  /// and `take(result)` gets that. Neither `next` nor `take` runs twice at once. What any of them
  /// throws, such as Stopped, ends the work of all and is passed on.
  template <class Next, class Work, class Take>
  void run(unsigned threads, Next next, Work work, Take take) {
    Team team;
    const StopScope until_failure([&] { return !team.has_failed(); });
    team.run(threads, [&](unsigned thread) {
      while (!team.has_failed() && !is_over()) {
        stop_point();
        if (may_fetch() && !is_fetching_.exchange(true)) fetch(next);
        if (const std::optional<std::uint64_t> number = claim()) {
          Slot& slot = slot_of(*number);
          slot.result = work(thread, *std::exchange(slot.job, std::nullopt));
          hand_on(*number, take);
        } else {
          await_change();
        }
      }
    });
  }

 private:
  struct alignas(64) Slot {
    std::optional<Job> job;
    std::optional<Result> result;
    /// Its result is one, and its turn another. Whoever brings the second hands the result on.
    std::atomic<int> arrivals{0};
  };

  Slot& slot_of(std::uint64_t number) { return slots_[number % slots_.size()]; }

  [[nodiscard]] std::uint64_t unclaimed() const {
    const std::uint64_t claimed = claimed_;
    return fetched_ - claimed;
  }

  [[nodiscard]] bool has_room() const {
    const std::uint64_t taken = taken_;
    return fetched_ - taken < slots_.size();
  }

  [[nodiscard]] bool is_over() const { return has_ended_ && unclaimed() == 0; }

  [[nodiscard]] bool may_fetch() const {
    return !is_fetching_ && !has_ended_ && unclaimed() <= most_fetched_ / 2 && has_room();
  }

  template <class Next>
  void fetch(Next& next) {
    while (!has_ended_ && unclaimed() < most_fetched_ && has_room()) {
      if ((slot_of(fetched_).job = next())) {
        ++fetched_;
      } else {
        has_ended_ = true;
      }
      announce_change();
      stop_point();
    }
    is_fetching_ = false;
    announce_change();
  }

  std::optional<std::uint64_t> claim() {
    for (std::uint64_t number = claimed_; number < fetched_;) {
      if (claimed_.compare_exchange_weak(number, number + 1)) return number;
    }
    return std::nullopt;
  }

  /// If `take` throws, no later result gets its turn.
  template <class Take>
  void hand_on(std::uint64_t number, Take& take) {
    while (slot_of(number).arrivals++ == 1) {
      slot_of(number).arrivals = 0;
      take(*std::exchange(slot_of(number).result, std::nullopt));
      taken_ = ++number;
    }
    announce_change();
  }

  void announce_change() {
    if (sleepers_ == 0) return;
    const std::scoped_lock lock(mutex_);
    has_ended_ ? changed_.notify_all() : changed_.notify_one();
  }

  void await_change() {
    constexpr int spins_before_sleeping = 1024;
    constexpr std::chrono::milliseconds between_stop_points{20};
    const auto has_changed = [&] { return unclaimed() > 0 || has_ended_ || may_fetch(); };
    for (int spin = 0; spin < spins_before_sleeping; ++spin) {
      if (has_changed()) return;
      relax_cpu();
    }
    std::unique_lock lock(mutex_);
    ++sleepers_;
    changed_.wait_for(lock, between_stop_points, has_changed);
    --sleepers_;
  }

  std::vector<Slot> slots_;
  std::uint64_t most_fetched_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<bool> has_ended_{false};
  std::atomic<unsigned> sleepers_{0};
  alignas(128) std::atomic<bool> is_fetching_{false};
  std::atomic<std::uint64_t> fetched_{0};
  alignas(128) std::atomic<std::uint64_t> claimed_{0};
  alignas(128) std::atomic<std::uint64_t> taken_{0};
};

}  // namespace swarlife::inline analysis
