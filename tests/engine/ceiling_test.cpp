#include "engine/hash/ceiling.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace swarlife {
namespace {

/// One signal in a machine, as a Ceiling sees it.
struct Machine {
  int first_new_level = 9;  // The squares below it have all been met.
  std::size_t look_ups = 5;
  double tiles = 100;
  double ticks_to_goal = 1 << 24;
  Ceiling ceiling{};
  std::uint64_t time = 0;  // In steps of level 5.

  /// Returns the level in the end.
  int run(std::uint64_t steps) {
    for (const std::uint64_t end = time + steps; time < end;) {
      const int ended = Ceiling::lowest + std::countr_zero(++time);
      const int top = ceiling.level() == Ceiling::none ? ended : std::min(ended, ceiling.level());
      for (int level = first_new_level; level <= top; ++level) ceiling.count_group(level, true, 4);
      if (top == ceiling.level()) ceiling.count({2, 3, look_ups, 0});
      ceiling.review(ticks_to_goal,
                     [&](int /*level*/, double most) { return tiles <= most ? tiles : HUGE_VAL; });
    }
    return ceiling.level();
  }
};

TEST(Ceiling, SettlesWhereTheSquaresStopRepeating) {
  for (const int level : {7, 9, 11}) {
    Machine machine{.first_new_level = level, .ticks_to_goal = 1 << 20};
    machine.run(1 << 20);
    int reviews_below = 0;
    for (int i = 0; i < 100; ++i) reviews_below += machine.run(1 << 15) == level - 1 ? 1 : 0;
    EXPECT_GT(reviews_below, 60) << level;
  }
}

TEST(Ceiling, IsNotSetForAFarGoalOrTooManyTiles) {
  EXPECT_NE(Machine{}.run(1 << 19), Ceiling::none);
  EXPECT_EQ(Machine{.ticks_to_goal = 1e15}.run(1 << 19), Ceiling::none);
  EXPECT_EQ(Machine{.tiles = 1e7}.run(1 << 19), Ceiling::none);
}

TEST(Ceiling, SeldomStaysWhereMuchIsHiddenInLargeSquares) {
  Machine machine{.look_ups = 10'000};
  int times_set = 0;
  for (int i = 0; i < 1000; ++i) times_set += machine.run(1 << 10) != Ceiling::none ? 1 : 0;
  EXPECT_LT(times_set, 10);
}

TEST(Ceiling, EndsOnceEverythingRepeats) {
  Machine machine;
  ASSERT_NE(machine.run(1 << 19), Ceiling::none);
  machine.first_new_level = Ceiling::highest;
  EXPECT_EQ(machine.run(1 << 23), Ceiling::none);
}

}  // namespace
}  // namespace swarlife
