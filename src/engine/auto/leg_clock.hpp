#pragma once

#include <utility>

#include "kernel/tuning.hpp"
#include "support/stopwatch.hpp"

namespace swarlife {

/// Times an engine's leg. The rule's circuit or diagram is tuned during some leg, and for the good
/// of all engines, so that is left out.
class LegClock {
 public:
  explicit LegClock(const Tuning& tuning) : tuning_(tuning) {}

  void restart() {
    watch_.restart();
    left_out_ = 0;
  }

  double seconds() {
    const double seconds = watch_.seconds() - left_out_;
    const double tuning = new_tuning_seconds();
    // Another universe that shares the circuit may have done it.
    if (tuning >= seconds) return seconds;
    left_out_ += tuning;
    return seconds - tuning;
  }

  /// Leaves out all the time since the clock showed that.
  void set_back(double seconds) {
    left_out_ = watch_.seconds() - seconds;
    new_tuning_seconds();
  }

  /// The factor by which tuning has changed the cost of a generation since the last call.
  double take_change_of_cost() {
    const double before = std::exchange(relative_cost_, tuning_.relative_cost());
    return relative_cost_ / before;
  }

 private:
  double new_tuning_seconds() {
    const double before = std::exchange(tuning_seconds_, tuning_.seconds());
    return tuning_seconds_ - before;
  }

  const Tuning& tuning_;
  Stopwatch watch_;
  double left_out_ = 0;
  double tuning_seconds_ = 0;
  double relative_cost_ = tuning_.relative_cost();
};

}  // namespace swarlife
