#pragma once

#include <algorithm>
#include <cmath>

#include "support/stopwatch.hpp"

namespace swarlife {

/// Decides how many threads an engine uses. Threads take cache lines from each other, and that can
/// cost more than they bring. How much depends on the pattern and on the machine. So now and then
/// more or fewer get a short trial, and the faster number stays.
///
/// Work is counted in shares. A share is the least for which a thread may pay.
class Staffing {
 public:
  /// Lock-step work starts on a thread for each share, and a thread with many needs no trial. A
  /// search starts alone, and can tell only whether it has a second share.
  enum class Work : bool { lock_step, search };

  Staffing(unsigned threads, Work work)
      : threads_(threads), is_search_(work == Work::search), limit_(is_search_ ? 1 : threads) {}

  [[nodiscard]] unsigned members(double shares) const {
    if (threads_ == 1) return 1;
    return within_reason(trial_ != 0 ? trial_ : limit_ * std::max(shares / shares_at_limit_, 1.0),
                         shares);
  }

  /// Where a change means moving tiles, it waits for a clear reason.
  [[nodiscard]] unsigned members(double shares, unsigned at_present) const {
    return threads_ == 1 ? 1 : std::clamp(at_present, members(shares), members(1.5 * shares));
  }

  /// Around a moment's work. They read the clock only where there is a choice.
  void begin(double shares) {
    const bool is_in_doubt = threads_ > 1 && shares >= 2 && shares < sure_shares * threads_;
    timed_shares_ = is_in_doubt ? shares : 0;
    if (is_in_doubt) watch_.restart();
  }
  void end(double work) {
    if (timed_shares_ != 0) add(watch_.seconds(), work, timed_shares_);
  }

  /// The same by the caller's clock. `work` may be in any unit.
  void add(double seconds, double work, double shares);

 private:
  static constexpr double sure_shares = 8;

  struct Slice {
    double seconds = 0;
    double work = 0;
    double share_seconds = 0;
  };

  [[nodiscard]] unsigned within_reason(double wanted, double shares) const;
  void start_trial(double shares);
  void judge(double rate, double shares);

  unsigned threads_;
  bool is_search_;
  unsigned limit_;
  double shares_at_limit_ = HUGE_VAL;  // The limit grows with the work beyond this.
  unsigned trial_ = 0;                 // The limit on trial, if any.
  bool tries_more_ = true;
  Stopwatch watch_;
  double timed_shares_ = 0;
  Slice slice_;
  double seconds_ = 0;
  double next_trial_ = 0.011;  // A shorter job has little to gain.
  double usual_rate_ = 0;      // In the last slice that was no trial.
};

}  // namespace swarlife
