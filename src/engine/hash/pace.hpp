#pragma once

#include <optional>

#include "swarlife/bigint.hpp"

namespace swarlife {

/// Chooses how many generations the hash engine takes at once. One long step is fastest, but it
/// leaves no complete generation to save on the way and may not fit in memory. So the whole
/// distance gets one short try; after that, steps start small and grow while they stay short.
class Pace {
 public:
  [[nodiscard]] BigInt next_step(const BigInt& left) const;

  /// Whether to give up a step that has had so much time and so many garbage collections.
  [[nodiscard]] bool is_too_long(const BigInt& step, double seconds, int collections) const;

  void step_given_up(const BigInt& step);
  void step_done(const BigInt& step, double seconds, int collections);

 private:
  std::optional<BigInt> longest_;
  double seconds_ = 0;       // In all finished steps.
  double last_seconds_ = 0;  // In the last step of the longest length.
  bool just_doubled_ = false;
};

}  // namespace swarlife
