#include "engine/hash/pace.hpp"

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace swarlife
