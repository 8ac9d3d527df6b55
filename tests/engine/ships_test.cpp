#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "engine/harness.hpp"
#include "ships/ship.hpp"

namespace swarlife {
namespace {

using testing::HasSubstr;

void add_ship(std::vector<Cell>& cells, const Ship& ship) {
  ship.for_each_cell(0, [&](Cell cell) { cells.push_back(cell); });
}

/// It passes `place` at generation `time`.
Ship any_ship_through(Cell place, int time) {
  const int kind = between(0, 2) == 0 ? between(0, ship_kinds - 1) : between(0, 3);
  return {static_cast<ShipKind>(kind), place, time};
}

Cell any_cell_within(int range) { return {between(-range, range), between(-range, range)}; }

/// Streams, some as dense as can be, that cross near the origin.
Pattern any_fleet() {
  std::vector<Cell> cells;
  const int range = one_of<int>({8, 40, 150});
  for (int streams = between(1, 7); streams > 0; --streams) {
    Ship ship = any_ship_through(any_cell_within(range), between(-200, 900));
    const int spacing = one_of<int>({14, 17, 23, 30, 90, 301});
    for (int count = one_of<int>({1, 1, 3, 12, 40}); count > 0; --count, ship.time += spacing) {
      add_ship(cells, ship);
    }
  }
  return Pattern::from_cells(cells);
}

Pattern any_ground() {
  Pattern ground;
  for (int count = between(0, 6); count > 0; --count) {
    const Cell at = any_cell_within(120);
    const Pattern thing = between(0, 5) == 0
                              ? any_soup(12, 12)
                              : named(one_of<const char*>({"xs4_33", "xp2_7", "xs7_178c", "xs6_696",
                                                           "xp15_4r4z4r4", "gosper-gun"}));
    ground = ground | thing.translated(at.x, at.y);
  }
  return ground;
}

EngineSettings any_settings_with_ships() {
  EngineSettings settings =
      any_settings(one_of<std::string>({"B3/S23", "B3/S23", "B3/S23", "B36/S23", "B38/S238"}));
  if (between(0, 7) != 0) {
    settings.threads = 1;
    settings.instruction_set.clear();
    settings.evaluation = Evaluation::fastest;
  }
  return settings;
}

RC_GTEST_PROP(Ships, FleetsAmongAshAndSoupsMatchTheTiles, ()) {
  const Twins twins("ships", any_settings_with_ships(), any_fleet() | any_ground(), between(0, 1),
                    "quick");
  twins.check();
  for (int round = 0; round < 8; ++round) {
    twins.advance(between(1, one_of<int>({3, 100, 700})));
    twins.check();
  }
}

// Once the box has been asked for often, it comes from ships that are kept in order.
RC_GTEST_PROP(Ships, KeepTheirBoxThroughManyReports, ()) {
  const Twins twins("ships", {.rule = {}, .eager = true}, any_fleet() | any_ground(), 0, "quick");
  for (int round = 0; round < 60; ++round) {
    twins.advance(between(1, 40));
    RC_ASSERT(twins.engine().footprint().bounding_box == twins.engine().pattern().bounding_box());
  }
  twins.check();
}

RC_GTEST_PROP(Ships, AreHitByEdits, ()) {
  const Twins twins("ships", any_settings_with_ships(), any_fleet() | any_ground(), 0, "quick");
  for (int round = 0; round < 6; ++round) {
    twins.advance(between(1, 40) * one_of<int>({1, 4, 4}));
    const std::vector<Cell> live = twins.engine().pattern().cells();
    if (live.empty()) break;
    const Cell near = one_of(live);
    const Cell offset = any_cell_within(one_of<int>({2, 30}));
    twins.set_cells(any_soup(4, 4).translated(near.x + offset.x, near.y + offset.y).cells(),
                    between(0, 2) != 0);
    twins.check();
  }
  twins.advance(300);
  twins.check();
}

RC_GTEST_PROP(Ships, MatchNaiveInAnyRule, ()) {
  const Twins twins("ships", any_settings(any_rule()), any_soup(16, 16), between(0, 1));
  for (int round = 0; round < 3; ++round) {
    twins.advance(between(1, 12));
    twins.check();
  }
}

// The sides of a long line move at the speed of light, which is what the margins must allow for.
RC_GTEST_PROP(Ships, AreOvertakenAtTheSpeedOfLight, ()) {
  std::vector<Cell> cells;
  const Cell middle = any_cell_within(14);
  for (int x = -150; x < 150; ++x) cells.push_back({middle.x + x, middle.y});
  for (int count = 0; count < 8; ++count) {
    add_ship(cells, any_ship_through({25 * count - 100, between(20, 100)}, between(0, 3)));
  }
  const Pattern start = Pattern::from_cells(cells).oriented(
      one_of<Orientation>({all_orientations.begin(), all_orientations.end()}));
  const Twins twins("ships", {.rule = {}, .eager = true}, start, 0, "quick");
  twins.advance(120);
  twins.check();
}

// Every offset at which they meet is tried, so many pairs share a universe, each far from the rest.
void expect_every_encounter_to_match(ShipKind first, ShipKind second, bool eager) {
  constexpr int span = 12;
  constexpr int meeting = 72;
  const Cell own = move_of(first);
  const Cell other = move_of(second);
  const Cell gain{own.x - other.x, own.y - other.y};
  std::vector<Cell> cells;
  std::int64_t pairs = 0;
  for (int y = -span; y <= span; ++y) {
    for (int x = -span; x <= span; ++x) {
      // Offsets that differ by what one gains in a period are the same encounter.
      const std::int64_t along = x * gain.x + y * gain.y;
      if (gain != Cell{} && (along < 0 || along >= gain.x * gain.x + gain.y * gain.y)) continue;
      if (gain == Cell{} && std::max(std::abs(x), std::abs(y)) > 7) continue;
      for (int phase = 0; phase < ship_period; ++phase, ++pairs) {
        const Cell place{pairs % 32 * 1001, pairs / 32 * 1003 + pairs % 32 * 5};
        const std::int64_t time = meeting + pairs % 19;
        add_ship(cells, {first, place, time});
        add_ship(cells, {second, {place.x + x, place.y + y}, time + phase});
      }
    }
  }
  const Pattern start = Pattern::from_cells(cells);
  const auto end_on = [&](std::string_view name) {
    const std::unique_ptr<Engine> engine = make_engine(name, {.rule = {}, .eager = eager});
    engine->load(start, 0);
    advance_by(*engine, gain == Cell{} ? 24 : meeting + 48);
    return engine->pattern();
  };
  EXPECT_EQ(end_on("ships"), end_on("quick")) << int{first} << " and " << int{second};
}

TEST(Ships, TwoOfThemMatchTheTilesInEveryLaneAndTiming) {
  for (ShipKind first = 0; first < ship_kinds; ++first) {
    for (ShipKind second = first; second < ship_kinds; ++second) {
      expect_every_encounter_to_match(first, second, (first + second) % 2 == 0);
    }
  }
}

TEST(Ships, FlyAnyDistanceAtNoCostAndThenCollide) {
  constexpr std::int64_t time = std::int64_t{1} << 50;
  const auto end_of = [](std::int64_t meeting, const char* engine) {
    std::vector<Cell> cells = named("block").translated(30, 32).cells();
    add_ship(cells, {0, {0, 0}, meeting});
    add_ship(cells, {0, {0, 0}, meeting + 500});
    add_ship(cells, {6, {3, 1}, meeting});
    Universe universe(Pattern::from_cells(cells), {}, 0, {.engine = engine});
    universe.advance(meeting + 2001);
    return universe.pattern();
  };
  EXPECT_EQ(end_of(time, "ships"), end_of(400, "quick"));
}

TEST(Ships, LeaveToHashWhatIsBeyondTheirReach) {
  Universe ships(named("glider"), {}, 0, {.engine = "ships"});
  const BigInt far = BigInt(1) << 70;
  EXPECT_THAT(error_of([&] { ships.advance(far); }), HasSubstr("the hash engine"));
  const BigInt moved = ships.generation() / 4;
  EXPECT_EQ(ships.pattern(), named("glider").translated(moved, moved));
  Universe automatic(named("glider"));
  automatic.advance(far);
  EXPECT_EQ(automatic.pattern(), named("glider").translated(far / 4, far / 4));
}

TEST(Ships, KeepTheirCellsWhenMemoryRunsOut) {
  const Pattern gun = named("gosper-gun");
  Universe ships(gun, {}, 0, {.engine = "ships", .memory = 1 << 20});
  EXPECT_THROW(ships.advance(1'000'000'000), MemoryError);
  EXPECT_GT(ships.generation(), 60'000);
  Universe reference(gun, {}, 0, {.engine = "hash"});
  reference.advance(ships.generation());
  EXPECT_EQ(ships.pattern(), reference.pattern());
  EXPECT_EQ(ships.population(), reference.population());
}

}  // namespace
}  // namespace swarlife
