#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>

namespace swarlife {

/// What running engines have done to make their rule faster, so that timings can allow for it.
class Tuning {
 public:
  [[nodiscard]] double seconds() const { return seconds_; }

  /// Roughly, of a generation now against one at the start.
  [[nodiscard]] double relative_cost() const { return relative_cost_; }

  void note(double seconds, double relative_cost) {
    seconds_ = seconds_ + seconds;
    if (relative_cost < relative_cost_) relative_cost_ = relative_cost;
  }

 private:
  std::atomic<double> seconds_{0};
  std::atomic<double> relative_cost_{1};
};

/// A rule starts at stage 0, and reaches each of two better stages once enough work has been done
/// to repay making it. The thread that passes the mark does so, and the others go on meanwhile.
class TuningStages {
 public:
  static constexpr std::size_t last = 2;
  static constexpr std::int64_t never = INT64_MAX;

  /// The work after which stages 1 and 2 are due. Without marks, none ever is.
  /// With `at_once`, a stage that would ever be due is so at the first count.
  void set_marks(std::int64_t first, std::int64_t second, bool at_once) {
    const auto mark = [&](std::int64_t work) { return at_once && work != never ? 0 : work; };
    marks_ = {mark(first), mark(second), never};
    is_claimed_ = false;
  }

  [[nodiscard]] std::size_t now() const { return now_.load(std::memory_order_acquire); }

  /// Adds to `total`, and calls make(stage) for the highest stage that this makes due.
  void count(std::int64_t work, std::atomic<std::int64_t>& total, const auto& make) noexcept {
    if (is_claimed_.load(std::memory_order_relaxed)) return;
    const std::int64_t so_far = total += work;
    const std::size_t due = so_far >= marks_[1] ? 2 : so_far >= marks_[0] ? 1 : 0;
    if (due <= now_ || is_claimed_.exchange(true)) return;
    try {
      if (due > now_) {
        make(due);
        now_.store(due, std::memory_order_release);
      }
      is_claimed_ = marks_[now_] == never;
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
      // Without the memory for better, the present stage gives the same cells.
    }
  }

 private:
  std::array<std::int64_t, last + 1> marks_{};
  std::atomic<std::size_t> now_{0};
  std::atomic<bool> is_claimed_{true};  // A thread is making a stage, or none is left to make.
};

}  // namespace swarlife
