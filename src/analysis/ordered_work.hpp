#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <utility>

#include "os/team.hpp"
#include "support/stop.hpp"

namespace swarlife::inline analysis {

/// Jobs that threads do side by side, and whose results are handed on in order. Each thread in turn
/// takes a job, and hands on whatever has become due, so one that waits for input holds up nothing.
template <class Result>
class OrderedWork {
 public:
  /// A slow job holds up at most `most_waiting` results.
  explicit OrderedWork(std::uint64_t most_waiting) : most_waiting_(most_waiting) {}

  /// `next()` gives a job, or after the last one something false. `work(thread, job)` gives its
  /// result, and `take(result)` gets that. Neither `next` nor `take` runs twice at once. What any
  /// of them throws, such as Stopped, ends the work of all and is passed on.
  template <class Next, class Work, class Take>
  void run(unsigned threads, Next next, Work work, Take take) {
    Team team;
    const StopScope until_failure([&] { return !team.has_failed(); });
    team.run(threads, [&](unsigned thread) {
      while (claim_input(team)) {
        auto job = next();
        const std::uint64_t number = release_input(static_cast<bool>(job));
        if (job) finish(number, work(thread, std::move(job)), take);
      }
    });
  }

 private:
  /// False once there are no more jobs.
  bool claim_input(const Team& team) {
    constexpr std::chrono::milliseconds between_stop_points{20};
    while (!team.has_failed()) {
      stop_point();
      std::unique_lock lock(mutex_);
      const auto is_free = [&] {
        return has_ended_ || (!is_reading_ && waiting_.size() < most_waiting_);
      };
      if (!is_free() && !changed_.wait_for(lock, between_stop_points, is_free)) continue;
      is_reading_ = true;
      return !has_ended_;
    }
    return false;
  }

  std::uint64_t release_input(bool has_job) {
    const std::scoped_lock lock(mutex_);
    is_reading_ = false;
    has_ended_ |= !has_job;
    changed_.notify_all();
    if (has_job) waiting_.emplace_back();
    return taken_ + waiting_.size() - 1;
  }

  /// If `take` throws, `is_taking_` stays, so that nothing more is handed on.
  template <class Take>
  void finish(std::uint64_t number, Result result, Take& take) {
    std::unique_lock lock(mutex_);
    waiting_[number - taken_] = std::move(result);
    if (std::exchange(is_taking_, true)) return;
    while (!waiting_.empty() && waiting_.front()) {
      Result due = *std::move(waiting_.front());
      waiting_.pop_front();
      ++taken_;
      lock.unlock();
      take(std::move(due));
      lock.lock();
    }
    is_taking_ = false;
    changed_.notify_all();
  }

  std::uint64_t most_waiting_;
  std::mutex mutex_;
  std::condition_variable changed_;
  bool is_reading_ = false;
  bool is_taking_ = false;
  bool has_ended_ = false;
  std::deque<std::optional<Result>> waiting_;  // From the first that is not yet taken.
  std::uint64_t taken_ = 0;
};

}  // namespace swarlife::inline analysis
