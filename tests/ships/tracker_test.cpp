#include "ships/tracker.hpp"

#include <gtest/gtest.h>

#include <random>

namespace swarlife {
namespace {

Path any_path(std::mt19937& random) {
  const auto within = [&](int range) {
    return static_cast<int>(random() % (2 * range + 1)) - range;
  };
  return Path::periodic({within(200), within(200), 3, 4}, {within(1), within(1)},
                        2 + static_cast<int>(random() % 2), within(5));
}

TEST(Tracker, FindsTheSameMeetingsAsAComparisonOfAllPairs) {
  std::mt19937 random(5);
  int meetings = 0;
  Tracker tracker;
  for (int trial = 0; trial < 30; ++trial) {
    tracker.clear();
    std::vector<Path> paths;
    std::int64_t earliest = no_contact;
    for (int count = 0; count < 60; ++count) {
      const Path path = any_path(random);
      std::int64_t first = no_contact;
      for (const Path& other : paths) first = std::min(first, first_contact(path, other, 10));
      const Tracker::Id id = tracker.add(path);
      ASSERT_EQ(tracker.find_meeting(id, 10), first);
      meetings += first != no_contact ? 1 : 0;
      if (count % 4 == 0) {
        tracker.remove(id);
        continue;
      }
      tracker.resume(id, no_contact);
      paths.push_back(path);
      earliest = std::min(earliest, first);
    }
    ASSERT_EQ(tracker.next_event().time, earliest);
    ASSERT_EQ(tracker.meetings({.first = 10}).first, earliest);
  }
  EXPECT_GT(meetings, 100);
}

TEST(Tracker, LetsCompanionsFlyThatWereWatchedUntilBackInPhase) {
  for (const int watched : {11, 12}) {
    Tracker tracker(1, watched);
    tracker.add(Path::periodic({0, 0, 5, 5}, {2, 0}, 4, 0));
    const Tracker::Id id = tracker.add(Path::periodic({0, 6, 5, 5}, {3, 0}, 6, 0));
    EXPECT_EQ(tracker.time_to_watch(), 12);
    EXPECT_EQ(tracker.find_meeting(id, watched), watched < 12 ? watched : no_contact);
  }
}

// The activity starts 100 cells behind a ship that flies from it at half the speed of light.
TEST(Tracker, ExtendsARecordOnlyWhileLightCannotReachIt) {
  Tracker tracker;
  const Tracker::Id id = tracker.add(Path::periodic({100, 0, 5, 5}, {2, 0}, 4, 0));
  std::int64_t now = 0;
  const auto is_clear = [&](const CellBox& box) { return box.x > now; };
  tracker.resume(id, now);
  while (const auto due = tracker.review(now, 4, is_clear, [](Tracker::Id) { return false; }))
    now = *due;
  EXPECT_GT(now, 180);
  EXPECT_LT(now, 200);
}

}  // namespace
}  // namespace swarlife
