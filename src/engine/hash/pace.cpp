#include "engine/hash/pace.hpp"

#include <algorithm>
#include <cmath>

#include "support/numbers.hpp"

namespace swarlife {
namespace {

constexpr double short_time = 4;

/// Up to here the squares of a step hardly overlap, so losing their results costs little.
constexpr int short_step = 64;

}  // namespace

BigInt Pace::next_step(const BigInt& left) const { return std::min(left, longest_.value_or(left)); }

bool Pace::is_too_long(const BigInt& step, double seconds, int collections, double fraction) const {
  if (step <= short_step) return false;
  const double allowed = std::max(short_time, longest_ ? 8 * last_seconds_ : 0);
  // Shorter steps cost more in all, so one whose end is in sight may take eight times as long.
  return collections > 3 || seconds > allowed * std::max(1.0, 8 * fraction);
}

void Pace::step_given_up(const BigInt& step, double fraction) {
  const BigInt shorter = power_of_two(std::max(bit_length(step) - 3, 0));
  if (has_finished_one_) {
    longest_ = shorter;
  } else if (!longest_ && fraction > 0x1p-20) {
    // The part that it got done is nearly free. If the fraction misled, this is given up too.
    const int halvings = std::max(3, 1 - std::ilogb(fraction));
    longest_ = power_of_two(std::max(bit_length(step) - halvings, 0));
  } else {
    longest_ = std::min<BigInt>(shorter, short_step);
  }
  just_doubled_ = false;
}

void Pace::step_done(const BigInt& step, double seconds, int collections) {
  seconds_ += seconds;
  if (step != longest_) return;
  has_finished_one_ = true;
  const bool doubling_paid = just_doubled_ && seconds < 1.5 * last_seconds_;
  const bool is_short = seconds < std::max(short_time / 4, seconds_ / 8);
  just_doubled_ = collections <= 1 && (is_short || doubling_paid);
  if (just_doubled_) *longest_ *= seconds < short_time / 64 && collections == 0 ? 4 : 2;
  last_seconds_ = seconds;
}

}  // namespace swarlife
