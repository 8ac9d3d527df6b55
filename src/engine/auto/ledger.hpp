#pragma once

#include <algorithm>
#include <utility>

namespace swarlife {

/// The seconds of a run: those that advanced it at the leading engine's pace, and those lost to
/// trials, surveys and hand-overs. Losses may add up to only a bounded share.
class Ledger {
 public:
  void add_useful(double seconds) { useful_ += seconds; }
  void add_lost(double seconds) { lost_ += seconds; }

  [[nodiscard]] double useful_seconds() const { return useful_; }
  [[nodiscard]] double seconds() const { return useful_ + lost_; }

  /// What may still be lost, if the leader has so long to go. A long way justifies more, since a
  /// learning engine pays first and may then gain without limit. That part is capped, because the
  /// pace now says little about the far future.
  [[nodiscard]] double allowance(double seconds_to_go) const {
    return free_seconds + share_of_past * useful_ - lost_ +
           std::min(share_of_future * seconds_to_go, most_on_trust + trust_in_past * useful_);
  }

  [[nodiscard]] bool can_forgive() const { return !has_forgiven_; }

  /// Writes off the losses so far. It is done only once, so that they stay bounded.
  void forgive() {
    has_forgiven_ = true;
    useful_ += std::exchange(lost_, 0);
  }

 private:
  static constexpr double free_seconds = 0.0005;
  static constexpr double share_of_past = 0.15;
  static constexpr double share_of_future = 0.15;
  static constexpr double most_on_trust = 0.25;
  static constexpr double trust_in_past = 0.75;

  double useful_ = 0;
  double lost_ = 0;
  bool has_forgiven_ = false;
};

}  // namespace swarlife
