#pragma once

#include <utility>

#include "kernel/kernel.hpp"
#include "support/stopwatch.hpp"

namespace swarlife {

/// Times an engine's leg. The rule's circuit is tuned during some leg, and for the good of all
/// engines, so that is left out.
class LegClock {
 public:
  explicit LegClock(KernelCache& kernels) : kernels_(kernels) {}

  void restart() {
    watch_.restart();
    left_out_ = 0;
  }

  double seconds() {
    const double seconds = watch_.seconds() - left_out_;
    const double tuning = seconds < shortest_tuning ? 0 : new_tuning_seconds();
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

 private:
  /// A rule's circuit takes longer than this to tune.
  static constexpr double shortest_tuning = 0.0005;

  double new_tuning_seconds() {
    const double before = std::exchange(tuning_seconds_, kernels_.tuning_seconds());
    return tuning_seconds_ - before;
  }

  KernelCache& kernels_;
  Stopwatch watch_;
  double left_out_ = 0;
  double tuning_seconds_ = 0;
};

}  // namespace swarlife
