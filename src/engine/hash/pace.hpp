#pragma once

#include <optional>

#include "swarlife/bigint.hpp"

namespace swarlife {

/// Chooses how many generations the hash engine takes at once. One long step is fastest, but it
/// leaves no complete generation to save on the way and may not fit in memory. So the whole
/// distance gets one try; after that, steps start from what it got done and grow while they stay
/// short.
class Pace {
 public:
  [[nodiscard]] BigInt next_step(const BigInt& left) const;

  /// Whether to give up a step that has had so much time and so many garbage collections, and seems
  /// to have done that fraction of its work.
  [[nodiscard]] bool is_too_long(const BigInt& step, double seconds, int collections,
                                 double fraction) const;

  /// `fraction` is how much of it is still in the store.
  void step_given_up(const BigInt& step, double fraction);
  void step_done(const BigInt& step, double seconds, int collections);

 private:
  std::optional<BigInt> longest_;
  double seconds_ = 0;       // In all finished steps.
  double last_seconds_ = 0;  // In the last step of the longest length.
  bool just_doubled_ = false;
  bool has_finished_one_ = false;  // Of a length that it chose.
};

}  // namespace swarlife
