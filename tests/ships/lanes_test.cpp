#include "ships/lanes.hpp"

#include <gtest/gtest.h>

#include <random>
#include <set>
#include <tuple>

namespace swarlife {
namespace {

std::int64_t random_within(std::mt19937& random, int range) {
  return static_cast<int>(random() % (2 * range)) - range;
}

TEST(LaneIndex, KeepsItsOrderThroughInsertionsAndErasures) {
  std::mt19937 random(2);
  std::set<std::tuple<std::int64_t, std::int64_t, std::uint32_t>> expected;
  LaneIndex index({});
  for (std::uint32_t id = 0; id < 6000; ++id) {
    const LaneIndex::Entry entry{random_within(random, 3), random_within(random, 200), id};
    const auto next = expected.lower_bound({entry.lane, entry.along, 0});
    const LaneIndex::Cursor cursor = index.seek(entry.lane, entry.along);
    ASSERT_EQ(cursor.entry == nullptr, next == expected.end());
    if (next != expected.end()) {
      const auto [lane, along, other] = *next;
      ASSERT_EQ(std::pair(cursor.entry->lane, cursor.entry->along), std::pair(lane, along));
      if (random() % 6000 < id) {
        index.erase({lane, along, other});
        expected.erase(next);
        continue;
      }
    }
    index.insert(entry);
    expected.insert({entry.lane, entry.along, id});
  }
}

TEST(Lanes, IsNeverLateForAMeeting) {
  std::mt19937 random(3);
  int meetings = 0;
  for (int trial = 0; trial < 40; ++trial) {
    Lanes lanes(28, 0);
    std::vector<Ship> ships;
    for (int count = 0; count < 24; ++count) {
      const Ship ship{static_cast<ShipKind>(random() % ship_kinds),
                      {random_within(random, 60), random_within(random, 60)},
                      random_within(random, 9)};
      const std::int64_t from = random_within(random, 100);
      std::int64_t first = no_contact;
      bool touches = false;
      for (const Ship& other : ships) {
        const std::int64_t contact = first_contact(ship, other, from);
        if (move_of(other.kind) == move_of(ship.kind)) {
          touches = touches || contact != no_contact;
        } else {
          first = std::min(first, contact);
        }
      }
      const auto id = static_cast<ShipId>(count);
      lanes.add(id, ship);
      ships.push_back(ship);
      ASSERT_LE(lanes.next_meeting(id, from), first);
      ASSERT_EQ(lanes.touches_companion(id), touches);
      meetings += first != no_contact ? 1 : 0;
    }
  }
  EXPECT_GT(meetings, 100);
}

TEST(Lanes, KnowsWhenAShipReachesAnObstacle) {
  std::mt19937 random(4);
  for (int trial = 0; trial < 200; ++trial) {
    Lanes lanes(28, 5);
    const Ship ship{static_cast<ShipKind>(random() % ship_kinds),
                    {random_within(random, 60), random_within(random, 60)},
                    random_within(random, 9)};
    const Cell square{random_within(random, 2), random_within(random, 2)};
    const CellBox close = grown(CellBox{28 * square.x, 28 * square.y, 28, 28}, 5 + contact_reach);
    std::int64_t expected = no_contact;
    for (std::int64_t generation = 700; generation >= -700; --generation) {
      ship.for_each_cell(generation, [&](Cell cell) {
        if (contains(close, cell.x, cell.y)) expected = generation;
      });
    }
    const ShipId id = 0;
    lanes.add(id, ship);
    lanes.add_obstacle(square);
    std::int64_t by_ship = no_contact;
    std::int64_t by_obstacle = no_contact;
    lanes.obstacles_ahead(id, -700, [&](Spell spell) { by_ship = spell.first; });
    lanes.ships_bound_for(square, -700, [&](ShipId, Spell spell) {
      by_obstacle = spell.first;
      return true;
    });
    ASSERT_EQ(by_ship, by_obstacle);
    ASSERT_LE(by_ship, expected);
    ASSERT_TRUE(expected == no_contact || by_ship >= expected - 12);
  }
}

}  // namespace
}  // namespace swarlife
