#include "engine/hash/pace.hpp"

#include <gtest/gtest.h>

#include "engine/staffing.hpp"

namespace swarlife {
namespace {

TEST(Pace, AStepWhoseEndIsInSightGoesOn) {
  const Pace pace;
  EXPECT_FALSE(pace.is_too_long(1 << 18, 3, 0, 0));
  EXPECT_TRUE(pace.is_too_long(1 << 18, 5, 0, 0.01));
  EXPECT_FALSE(pace.is_too_long(1 << 18, 5, 0, 0.4));
  EXPECT_TRUE(pace.is_too_long(1 << 18, 40, 0, 0.99));
  EXPECT_TRUE(pace.is_too_long(1 << 18, 1, 4, 0.99));
}

TEST(Pace, StartsAgainFromWhatWasDoneAndThenFromLittle) {
  Pace pace;
  pace.step_given_up(1 << 24, 1.0 / 50);
  EXPECT_EQ(pace.next_step(1 << 24), 1 << 18);
  pace.step_given_up(1 << 18, 0.1);
  EXPECT_EQ(pace.next_step(1 << 24), 64);
}

/// The share of a made-up second on all threads, which make squares `gain` times as fast as one.
double share_on_all_threads(Staffing& staffing, double gain, bool may_gain) {
  constexpr int moments = 5000;
  int on_all = 0;
  for (int moment = 0; moment < moments; ++moment) {
    const bool uses_all = staffing.uses_helpers();
    on_all += uses_all ? 1 : 0;
    staffing.add(1.0 / moments, uses_all ? 1000 * gain : 1000, may_gain);
  }
  return static_cast<double>(on_all) / moments;
}

TEST(Staffing, KeepsThreadsOnlyWhileTheyGain) {
  Staffing staffing(false);
  EXPECT_GT(share_on_all_threads(staffing, 1.5, true), 0.8);
  share_on_all_threads(staffing, 0.6, true);
  EXPECT_LT(share_on_all_threads(staffing, 0.6, true), 0.15);
}

TEST(Staffing, TriesNoThreadsWhereTheyCannotGain) {
  Staffing staffing(false);
  EXPECT_EQ(share_on_all_threads(staffing, 1.5, false), 0);
}

}  // namespace
}  // namespace swarlife
