#include "engine/hash/pace.hpp"

#include <algorithm>

#include "support/numbers.hpp"

namespace swarlife {
namespace {

constexpr double short_time = 4;

/// Up to here the squares of a step hardly overlap, so losing their results costs little.
constexpr int short_step = 64;

}  // namespace

BigInt Pace::next_step(const BigInt& left) const { return std::min(left, longest_.value_or(left)); }

bool Pace::is_too_long(const BigInt& step, double seconds, int collections) const {
  if (step <= short_step) return false;
  return collections > 3 || seconds > std::max(short_time, longest_ ? 8 * last_seconds_ : 0);
}

void Pace::step_given_up(const BigInt& step) {
  const BigInt shorter = power_of_two(std::max(bit_length(step) - 3, 0));
  longest_ = longest_ ? shorter : std::min<BigInt>(shorter, short_step);
  just_doubled_ = false;
}

void Pace::step_done(const BigInt& step, double seconds, int collections) {
  seconds_ += seconds;
  if (step != longest_) return;
  const bool doubling_paid = just_doubled_ && seconds < 1.5 * last_seconds_;
  const bool is_short = seconds < std::max(short_time / 4, seconds_ / 8);
  just_doubled_ = collections <= 1 && (is_short || doubling_paid);
  if (just_doubled_) *longest_ *= seconds < short_time / 64 && collections == 0 ? 4 : 2;
  last_seconds_ = seconds;
}

}  // namespace swarlife
