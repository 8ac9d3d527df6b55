#pragma once

#include <algorithm>
#include <cstddef>

namespace swarlife {

/// Decides whether the hash engine works on one thread or on all. Threads share one store, so each
/// takes cache lines from the others, and that can cost more than they bring. How much depends on
/// the pattern and on the machine. So now and then the other way gets a short trial, and the one
/// that makes new squares faster is kept.
class Staffing {
 public:
  /// A moment's work: the squares that all threads made, and the nodes and groups of the first.
  struct Work {
    double seconds = 0;
    double squares = 0;
    std::size_t nodes = 0;
    std::size_t groups = 0;
  };

  [[nodiscard]] bool uses_all_threads() const { return prefers_all_ != is_on_trial_; }

  void add(const Work& work) {
    seconds_ += work.seconds;
    slice_ = {slice_.seconds + work.seconds, slice_.squares + work.squares,
              slice_.nodes + work.nodes, slice_.groups + work.groups};
    if (slice_.seconds < std::clamp(seconds_ / slices_in_a_run, shortest_slice, longest_slice)) {
      return;
    }
    const double rate = slice_.squares / slice_.seconds;
    if (is_on_trial_) {
      judge(rate);
    } else {
      usual_rate_ = rate;
      const bool is_wide = slice_.nodes >= least_group * slice_.groups;
      is_on_trial_ = seconds_ >= next_trial_ && (prefers_all_ || is_wide);
    }
    slice_ = {};
  }

 private:
  static constexpr double shortest_slice = 0.003;
  static constexpr double longest_slice = 0.1;
  static constexpr double slices_in_a_run = 32;

  /// Where one signal runs through a machine, each node waits for the one before, and a group has
  /// two to four. Then there is nothing to divide.
  static constexpr std::size_t least_group = 7;

  /// A smaller store is best left in the cache of one core.
  static constexpr double first_trial = 0.011;
  static constexpr double longest_wait = 3;

  /// Less is noise, and not worth more cores.
  static constexpr double clear_gain = 1.1;

  void judge(double rate) {
    is_on_trial_ = false;
    const double gain = prefers_all_ ? usual_rate_ / rate : rate / usual_rate_;
    prefers_all_ = gain > clear_gain;
    // The clearer the verdict, the dearer is the next trial and the less likely to differ.
    const double lead = std::max(gain, 1 / gain) - 1;
    next_trial_ = seconds_ + std::min(std::clamp(4 * lead, 0.5, 2.0) * seconds_, longest_wait);
  }

  Work slice_;
  double seconds_ = 0;
  double next_trial_ = first_trial;
  double usual_rate_ = 0;  // Squares a second, in the last slice that was no trial.
  bool prefers_all_ = false;
  bool is_on_trial_ = false;
};

}  // namespace swarlife
