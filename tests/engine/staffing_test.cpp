#include "engine/staffing.hpp"

#include <gtest/gtest.h>

#include <map>

namespace swarlife {
namespace {

using Speeds = std::map<unsigned, double>;

/// The share of a made-up second that is spent on `members` threads.
double share_on(unsigned members, Staffing& staffing, const Speeds& speeds, double shares) {
  constexpr int moments = 5000;
  int count = 0;
  for (int moment = 0; moment < moments; ++moment) {
    const unsigned used = staffing.members(shares);
    count += used == members ? 1 : 0;
    staffing.add(1.0 / moments, 1000 * speeds.at(used), shares);
  }
  return static_cast<double>(count) / moments;
}

TEST(Staffing, KeepsThreadsOnlyWhileTheyGain) {
  Staffing staffing(2, Staffing::Work::search);
  EXPECT_GT(share_on(2, staffing, {{1, 1}, {2, 1.5}}, 2), 0.8);
  share_on(2, staffing, {{1, 1}, {2, 0.6}}, 2);
  EXPECT_LT(share_on(2, staffing, {{1, 1}, {2, 0.6}}, 2), 0.15);
}

TEST(Staffing, FindsTheBestNumberFromAboveAndFromBelow) {
  using enum Staffing::Work;
  for (const auto& [work, best] : {std::pair(lock_step, 8U),
                                   {lock_step, 16},
                                   {lock_step, 64},
                                   {search, 16},
                                   {search, 32},
                                   {search, 64}}) {
    Speeds speeds;
    for (const unsigned members : {1, 4, 8, 16, 32, 64}) {
      speeds[members] = members <= best ? members : 0.9 * best * best / members;
    }
    Staffing staffing(64, work);
    EXPECT_GT(share_on(best, staffing, speeds, 64), 0.85) << best;
  }
}

TEST(Staffing, TriesNothingWhereTheWorkLeavesNoChoice) {
  Staffing little(16, Staffing::Work::search);
  EXPECT_EQ(share_on(1, little, {{1, 1}}, 1), 1);
  Staffing plenty(16, Staffing::Work::lock_step);
  EXPECT_EQ(share_on(16, plenty, {{16, 1}}, 1000), 1);
}

}  // namespace
}  // namespace swarlife
