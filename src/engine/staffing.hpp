#pragma once

#include <algorithm>
#include <cstddef>

namespace swarlife {

/// Work that has a share for so many threads gains by them on any machine, and needs no trials.
constexpr std::size_t sure_gain = 16;

/// Decides whether an engine works alone or with its helpers. Threads take cache lines from each
/// other, and that can cost more than they bring. How much depends on the pattern and on whether
/// the cores share a cache. So now and then the other way gets a short trial, and the faster stays.
class Staffing {
 public:
  explicit Staffing(bool starts_with_helpers) : prefers_helpers_(starts_with_helpers) {}

  [[nodiscard]] bool uses_helpers() const { return prefers_helpers_ != is_on_trial_; }

  /// A moment's work, in any unit. Helpers get a trial only if they `may_gain` most of the time.
  void add(double seconds, double work, bool may_gain = true) {
    seconds_ += seconds;
    slice_ = {slice_.seconds + seconds, slice_.work + work, slice_.votes + (may_gain ? 1 : -1)};
    if (slice_.seconds < std::clamp(seconds_ / slices_in_a_run, shortest_slice, longest_slice)) {
      return;
    }
    const double rate = (1 + slice_.work) / slice_.seconds;
    if (is_on_trial_) {
      judge(rate);
    } else {
      usual_rate_ = rate;
      is_on_trial_ = seconds_ >= next_trial_ && (prefers_helpers_ || slice_.votes > 0);
    }
    slice_ = {};
  }

 private:
  struct Slice {
    double seconds = 0;
    double work = 0;
    int votes = 0;
  };

  static constexpr double shortest_slice = 0.003;
  static constexpr double longest_slice = 0.1;
  static constexpr double slices_in_a_run = 32;

  /// A shorter job has little to gain.
  static constexpr double first_trial = 0.011;
  static constexpr double longest_wait = 3;

  /// Less is noise, and not worth more cores.
  static constexpr double clear_gain = 1.1;

  void judge(double rate) {
    is_on_trial_ = false;
    const double gain = prefers_helpers_ ? usual_rate_ / rate : rate / usual_rate_;
    prefers_helpers_ = gain > clear_gain;
    // The clearer the verdict, the dearer is the next trial and the less likely to differ.
    const double lead = std::max(gain, 1 / gain) - 1;
    next_trial_ = seconds_ + std::min(std::clamp(4 * lead, 0.5, 2.0) * seconds_, longest_wait);
  }

  Slice slice_;
  double seconds_ = 0;
  double next_trial_ = first_trial;
  double usual_rate_ = 0;  // In the last slice that was no trial.
  bool prefers_helpers_;
  bool is_on_trial_ = false;
};

}  // namespace swarlife
