#pragma once

#include <cstdint>
#include <optional>

namespace swarlife {

/// Richard Brent's way to find a cycle with one stored state. The caller compares each state with
/// the landmark, in whatever sense it likes, and then passes it. Each landmark stands twice as long
/// as the last, so one comes to lie within the cycle and to outlast its period.
template <class State, class Time = std::int64_t>
class CycleFinder {
 public:
  /// The first landmark stands for `patience`.
  explicit CycleFinder(const Time& patience = 1) : patience_(patience) {}

  [[nodiscard]] const std::optional<State>& landmark() const { return landmark_; }
  [[nodiscard]] const Time& landmark_time() const { return time_; }

  /// Makes the present state the landmark, if there is none or it has stood for long enough.
  template <class MakeState>
  void pass(const Time& now, MakeState make_state) {
    if (landmark_) {
      if (now - time_ < patience_) return;
      patience_ *= 2;
    }
    landmark_ = make_state();
    time_ = now;
  }

 private:
  std::optional<State> landmark_;
  Time time_{};
  Time patience_;
};

}  // namespace swarlife
