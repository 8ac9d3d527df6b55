#include "engine/auto/contest.hpp"

#include <algorithm>
#include <utility>

namespace swarlife {

void Contest::record(double seconds, double generations) {
  cost_ = seconds / std::max(generations, 1.0);
  const double loss = on_trial_ ? std::max(seconds - generations * rival_cost_, 0.0) : 0;
  record_overhead(loss);
  useful_ += seconds - loss;
  if (on_trial_ && generations > 0 && cost_ < rival_cost_) on_trial_ = false;
}

void Contest::record_overhead(double seconds) {
  lost_ += seconds;
  behind_ += seconds;
}

// A long way to go justifies more, since HashLife pays its costs first and may then gain without
// limit. That part is capped, because the leader's pace now says little about the far future.
double Contest::allowance(double generations_left) const {
  constexpr double free_time = 0.001;
  constexpr double share_of_past = 0.15;
  constexpr double share_of_future = 0.25;
  const double future = std::min(share_of_future * cost_ * generations_left, 0.25 + 0.15 * useful_);
  return free_time + share_of_past * useful_ + future - lost_;
}

bool Contest::can_afford_trial(double hand_over, double generations_left) const {
  const double stake = allowance(generations_left);
  return !on_trial_ && seconds() >= not_before_ && stake >= std::max(next_stake_, 2 * hand_over) &&
         cost_ * generations_left > 2 * std::max(next_stake_, 2 * hand_over);
}

void Contest::start_trial(double generations_left, bool of_rival) {
  stake_ = allowance(generations_left);
  behind_ = 0;
  on_trial_ = true;
  if (of_rival) std::swap(cost_, rival_cost_);
  stake_ = std::min(stake_, rival_cost_ * generations_left / 3);
}

void Contest::end_trial(bool other_runs) {
  if (on_trial_) next_stake_ = 1.2 * stake_;
  on_trial_ = false;
  if (other_runs) std::swap(cost_, rival_cost_);
}

void Contest::forgive() {
  if (!can_forgive()) return;
  has_forgiven_ = true;
  useful_ += std::exchange(lost_, 0);
  next_stake_ = 0;
  not_before_ = 0;
}

void Contest::postpone_trial() { not_before_ = 2 * seconds(); }

}  // namespace swarlife
