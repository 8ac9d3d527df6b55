#include "engine/hash/pace.hpp"

#include <gtest/gtest.h>

#include "engine/hash/breadth.hpp"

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

TEST(Breadth, CallsForThreadsOnlyWhileGroupsAreLarge) {
  constexpr std::size_t many = 1 << 16;
  Breadth breadth;
  breadth.add(100, 1);
  EXPECT_FALSE(breadth.is_wide());
  breadth.add(many, many / 3);
  EXPECT_FALSE(breadth.is_wide());
  breadth.add(many, many / 30);
  EXPECT_TRUE(breadth.is_wide());
  breadth.add(many, many / 7);
  EXPECT_TRUE(breadth.is_wide());
  breadth.add(many, many / 3);
  EXPECT_FALSE(breadth.is_wide());
}

}  // namespace
}  // namespace swarlife
