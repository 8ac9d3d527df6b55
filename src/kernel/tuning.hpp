#pragma once

#include <atomic>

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

}  // namespace swarlife
