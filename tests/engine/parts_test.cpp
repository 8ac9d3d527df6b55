#include "engine/parts/parts.hpp"

#include <rapidcheck/gtest.h>

#include "engine/harness.hpp"
#include "engine/parts/among_parts.hpp"

namespace swarlife {
namespace {

/// Gives up on a part after some hundreds of generations, whatever the clock says.
std::optional<Parts> parts_of(const Pattern& cells, const EngineSettings& settings,
                              std::int64_t watched, const BigInt& generation = 0,
                              double most_left = 0) {
  int polls = 40;
  return Parts::prove(
      cells, generation, settings, [&](std::int64_t time) { return time < watched; },
      [&](double) { return --polls > 0; }, most_left);
}

Pattern run_on(std::string_view name, const Rule& rule, const Pattern& cells, const BigInt& from,
               const BigInt& to) {
  const auto engine = make_engine(name, {.rule = rule});
  engine->load(cells, from);
  advance_by(*engine, to - from);
  return engine->pattern();
}

// A block, a blinker, a pentadecathlon, a figure eight, a glider, a lightweight spaceship and the
// loafer.
const std::vector<const char*> life_objects{
    "xs4_33", "xp2_7", "xp15_4r4z4r4", "xp8_gk2gb3z11", "xq4_153", "xq4_6frc", "xq7_3nw17862z6952"};

Pattern any_life_object(int reach) {
  return named(one_of(life_objects))
      .oriented(all_orientations[between(0, 7)])
      .translated(between(-reach, reach), between(-reach, reach));
}

RC_GTEST_PROP(Parts, MatchNaiveUpToTheirHorizon, ()) {
  Pattern cells;
  for (int count = between(1, 5); count > 0; --count) cells = cells | any_life_object(40);
  std::optional<Parts> parts = parts_of(cells, any_settings("B3/S23"), 2 * between(0, 16));
  if (!parts) return;
  const BigInt time = std::min<BigInt>(between(0, 300), parts->horizon().value_or(300));
  RC_ASSERT(parts->at(time) == run_on("naive", {}, cells, 0, time));
}

RC_GTEST_PROP(Parts, OfAshMatchNaiveInAnyFamily, ()) {
  const EngineSettings settings = any_settings(
      one_of<std::string>({"B36/S23", "B2-a/S12", "B0123478/S01234678", "B013468/S02", "B2/S34H",
                           "23/3/3", "12/34/3", "LifeHistory", "WireWorld", "R2,C2,S6-9,B7-8"}));
  const int start = between(20, 41);
  const Pattern ash = run_on("naive", settings.rule, any_soup(12, 12), 0, start);
  const Pattern cells = ash | ash.oriented(Orientation::rot180).translated(between(20, 50), 9);
  std::optional<Parts> parts = parts_of(cells, settings, 2 * between(0, 12), start);
  if (!parts) return;
  const BigInt end = std::min<BigInt>(start + between(0, 60), parts->horizon().value_or(200));
  RC_ASSERT(parts->at(end).same_states(run_on("naive", settings.rule, cells, start, end)));
}

// The lanes run from a clean miss through a graze to a hit.
RC_GTEST_PROP(Parts, SeeAHitComingFromFarAway, ()) {
  const BigInt distance = BigInt(between(1, 1000)) << between(8, 30);
  const int lane = between(-16, 16);
  const Pattern cells = any_life_object(0) | named("glider").translated(lane - distance, -distance);
  std::optional<Parts> parts = parts_of(cells, {}, 8);
  if (!parts) return;
  const BigInt time = parts->horizon().value_or(8 * distance);
  RC_ASSERT(parts->at(time) == run_on("hash", {}, cells, 0, time));
}

// The probe's tiles under the block fall asleep long before the glider's own wake them.
TEST(Parts, AreJoinedByAHitOnWhatHadFallenAsleep) {
  int misses = 0;
  for (int lane = -12; lane <= 12; ++lane) {
    const Pattern cells = named("xs4_33") | named("glider").translated(lane - 90, -90);
    std::optional<Parts> parts = parts_of(cells, {}, 480);
    if (!parts) continue;
    ++misses;
    EXPECT_EQ(parts->at(480), run_on("hash", {}, cells, 0, 480)) << lane;
  }
  EXPECT_EQ(misses, 11);
}

// The lanes run from well inside the pentadecathlon's box to clear of it.
TEST(Parts, ThatAreSlowerThanTheWatchMayLieInEachOthersBoxes) {
  int proved_in_box = 0;
  const Pattern slow = named("xp15_4r4z4r4");
  for (int x = -8; x <= 10; ++x) {
    for (int y = -8; y <= 14; ++y) {
      const Pattern cells = slow | named("xs4_33").translated(x, y);
      std::optional<Parts> parts = parts_of(cells, {}, 2);
      if (!parts || parts->horizon()) continue;
      EXPECT_EQ(parts->at(61), run_on("naive", {}, cells, 0, 61)) << x << ' ' << y;
      proved_in_box += x == -5 && y == -5 ? 1 : 0;
    }
  }
  EXPECT_EQ(proved_in_box, 1);
}

/// The object, turned to fly north, with the corner of its box at (0, 0).
Pattern flying_north(const char* code) {
  for (const Orientation orientation : all_orientations) {
    const Pattern ship = named(code).oriented(orientation);
    const Box box = ship.bounding_box().value();
    const Box later = run_on("hash", {}, ship, 0, 1008).bounding_box().value();
    if (later.y < box.y - 100) return ship.translated(-box.x, -box.y);
  }
  return {};
}

// The gaps run from a clash to well apart. The periods are 16 and 22, so the two repeat together
// only after 176 generations.
TEST(Parts, MayFlyInEachOthersTrails) {
  const Pattern first = flying_north("xq16_gcbgzvgg826frc");
  const Pattern second = flying_north(
      "xq22_1fe2o2s0giay1gyfggxg0ggo8zx11avg180g4gu0749c8899988egs0g0g0g24c0vge833zy3131011y2k50t9"
      "895x234e8f0aoc72zy2ggy89l0gmd8zy377hs1u0o95w8a0u1cf1zy75fogk0oi8f211zya1");
  int proved_apart = 0;
  for (int gap = 8; gap < 32; ++gap) {
    const Pattern cells = first | second.translated(-20, gap);
    std::optional<Parts> parts = parts_of(cells, {}, 96);
    if (!parts || parts->horizon()) continue;
    proved_apart += parts->tracker().path(0).period < 176 ? 1 : 0;
    EXPECT_EQ(parts->at(1001), run_on("hash", {}, cells, 0, 1001)) << gap;
  }
  EXPECT_GT(proved_apart, 4);
}

// In some phases these have just left a spark behind.
TEST(Parts, AreFoundInEveryPhaseOfAShip) {
  for (const char* code : {"xq16_gcbgzvgg826frc", "xq12_fh1i0i1hfzw8sms8zxfjf"}) {
    for (int phase = 0; phase < 16; ++phase) {
      const Pattern cells = run_on("naive", {}, named(code), 0, phase);
      EXPECT_EQ(parts_of(cells, {}, 48).value().at(1001), run_on("hash", {}, cells, 0, 1001));
    }
  }
}

TEST(Parts, NeedNoWatchWhereAllRepeatsAsOne) {
  const Pattern loafer = named("xq7_3nw17862z6952");
  EXPECT_EQ(parts_of(loafer, {}, 0).value().at(7'000'003),
            run_on("hash", {}, loafer, 0, 7'000'003));
  EXPECT_FALSE(parts_of(loafer | named("xs4_33").translated(50, 50), {}, 0));
}

TEST(Parts, EndAWatchWhoseTrailWouldOutgrowTheBudget) {
  const Pattern glider = named("glider");
  const BigInt far = 4'000'000;
  EXPECT_EQ(parts_of(glider, {.memory = 1 << 20}, INT64_MAX).value().at(far),
            glider.translated(far / 4, far / 4));
}

TEST(Parts, KnowWhenAGliderReachesABlock) {
  const Pattern cells = named("xs4_33") | named("glider").translated(-1'000'000, -1'000'000);
  const BigInt horizon = parts_of(cells, {}, 8).value().horizon().value();
  EXPECT_GT(horizon, 3'999'900);
  EXPECT_LT(horizon, 4'000'000);
  const Pattern miss = named("xs4_33") | named("glider").translated(-999'980, -1'000'000);
  EXPECT_FALSE(parts_of(miss, {}, 8).value().horizon());
}

TEST(Parts, AreNotFoundInWhatSpreads) {
  EXPECT_FALSE(parts_of(named("gosper-gun") | named("xs4_33").translated(500, 480), {}, 240));
  EXPECT_FALSE(parts_of(named("r-pentomino"), {}, 240));
}

TEST(Parts, MayHaveAnyPeriodAndSpeedInAnyFamily) {
  const BigInt far("1000000000000000000000000000000");
  const Rule brain = Rule::parse("/2/3");
  const Pattern ship = read_text("x = 2, y = 2, rule = /2/3\nAB$AB!").pattern;
  const Pattern two = ship | ship.oriented(Orientation::flip_x).translated(20, 0);
  EXPECT_EQ(parts_of(two, {.rule = brain}, 2).value().at(far),
            ship.translated(-far, 0) | ship.oriented(Orientation::flip_x).translated(far + 20, 0));
  const Pattern mixed = named("xp15_4r4z4r4") | named("xp8_gk2gb3z11").translated(30, 0);
  EXPECT_EQ(parts_of(mixed, {}, 4).value().at(120 * far + 7), run_on("naive", {}, mixed, 0, 7));
}

// Only the patch engine runs Larger than Life, so without parts this would never end.
TEST(Parts, TakeAutoToAnyGeneration) {
  const Rule life = Rule::parse("R1,C2,S2-3,B3,NW111101111");
  const Pattern away = named("glider").oriented(Orientation::rot180).translated(-10, -10);
  const BigInt far("1000000000000000000000000000000");
  Universe universe(named("glider") | away, life);
  for (int round = 1; round <= 2; ++round) {
    universe.advance(4 * far);
    const BigInt way = round * far;
    EXPECT_EQ(universe.pattern(),
              named("glider").translated(way, way) | away.translated(-way, -way));
  }
  universe.advance(1);
  EXPECT_EQ(universe.population(), 10);
}

TEST(Parts, LeaveALateHitToTheEngines) {
  const Rule life = Rule::parse("R1,C2,S2-3,B3,NW111101111");
  constexpr std::int64_t far = 1'000'000'000'000;
  const Pattern cells = named("xs4_33") | named("glider").translated(-far, -far);
  Universe universe(cells, life);
  universe.advance(4 * far + 500);
  EXPECT_EQ(universe.pattern(), run_on("hash", {}, cells, 0, 4 * far + 500));
}

/// A steady engine with all the parts set aside that can be, whether or not that is faster.
struct Aside {
  Aside(const Pattern& cells, const EngineSettings& settings, std::int64_t watched, int start = 0)
      : inner(make_engine(settings.rule.family() == Rule::Family::two_state ? "ships" : "patch",
                          settings)) {
    inner->load(cells, start);
    // More than all may be left, since shares do not add up exactly.
    Parts parts = parts_of(cells, settings, watched, start, 2).value();
    engine = std::make_unique<AmongParts>(*inner, std::move(parts), HUGE_VAL);
  }

  std::unique_ptr<Engine> inner;
  std::unique_ptr<AmongParts> engine;
};

// The R-pentomino spreads and sends out gliders, and the objects may meet each other too.
RC_GTEST_PROP(AmongParts, MatchesNaiveWhateverReachesAPart, ()) {
  Pattern cells = named(one_of<const char*>({"r-pentomino", "gosper-gun", "xs4_33"}));
  for (int count = between(1, 8); count > 0; --count) cells = cells | any_life_object(70);
  const Aside aside(cells, any_settings("B3/S23"), 2 * between(1, 8));
  const auto naive = make_engine("naive", {});
  naive->load(cells, 0);
  for (int leg = 0; leg < 4; ++leg) {
    const int generations = between(1, 90);
    advance_by(*aside.engine, generations);
    advance_by(*naive, generations);
    RC_ASSERT(aside.engine->pattern() == naive->pattern());
  }
}

// Under several of these rules a soup spreads at the speed of light.
RC_GTEST_PROP(AmongParts, MatchesNaiveInAnyFamily, ()) {
  const EngineSettings settings = any_settings(one_of<std::string>(
      {"B36/S23", "B2-a/S12", "B2/S", "B0123478/S01234678", "B013468/S02", "B2/S34H", "23/3/3",
       "/2/3", "12/34/3", "LifeHistory", "WireWorld", "R2,C2,S6-9,B7-8", "R2,C3,S2-4,B3"}));
  const int start = between(10, 21);
  const Pattern ash = run_on("naive", settings.rule, any_soup(6, 6), 0, start);
  const Pattern cells = ash | any_soup(5, 5).translated(between(20, 90), between(-40, 40));
  if (cells.empty()) return;
  const Aside aside(cells, settings, 2 * between(1, 6), start);
  const int end = start + between(1, 50);
  advance_by(*aside.engine, end - start);
  RC_ASSERT(aside.engine->pattern().same_states(run_on("naive", settings.rule, cells, start, end)));
}

// The lanes run from a clean miss through a graze to a hit.
RC_GTEST_PROP(AmongParts, SeesAGunsStreamComingFromFarAway, ()) {
  const int distance = between(300, 1500);
  const Pattern cells =
      named("gosper-gun") | any_life_object(0).translated(distance + between(-6, 30), distance);
  const Aside aside(cells, {}, 8);
  const int end = 4 * distance + 400;
  advance_by(*aside.engine, end);
  RC_ASSERT(aside.engine->pattern() == run_on("hash", {}, cells, 0, end));
}

// A glider flies into a field of oscillators, in steps that begin and end anywhere.
TEST(AmongParts, IsUsedByAutoWithoutChangingACell) {
  const Rule life = Rule::parse("R2,C2,S2-3,B3,NW0000001110010100111000000");
  Pattern cells = named("glider").translated(-3000, -3003);
  for (int i = 0; i < 24; ++i) cells = cells | named("xp15_4r4z4r4").translated(1500 * i, 0);
  Universe universe(cells, life);
  for (const int generations : {11'000, 20'001, 3003}) {
    universe.advance(generations);
    EXPECT_EQ(universe.pattern(), run_on("hash", {}, cells, 0, universe.generation()));
  }
}

TEST(AmongParts, KeepsAsideWhatIsNeverReached) {
  Pattern cells = named("gosper-gun");
  for (int i = 1; i <= 20; ++i) cells = cells | named("xp15_4r4z4r4").translated(-24 * i, 0);
  const Aside aside(cells, {}, 8);
  advance_by(*aside.engine, 3000);
  EXPECT_EQ(aside.engine->pattern(), run_on("hash", {}, cells, 0, 3000));
  EXPECT_GT(aside.inner->footprint().bounding_box.value().x, -100);
}

TEST(AmongParts, RunsOnlyThePartsThatHaveMet) {
  const Pattern far_away = named("xp15_4r4z4r4").translated(-100'000, 0);
  const Pattern cells = named("xs4_33") | named("glider").translated(-50, -50) | far_away;
  const Aside aside(cells, {}, 8);
  advance_by(*aside.engine, 3000);
  EXPECT_EQ(aside.engine->pattern(), run_on("hash", {}, cells, 0, 3000));
  EXPECT_EQ(aside.engine->pattern() - aside.inner->pattern(), far_away);
}

TEST(AmongParts, GivesAllCellsBackWhereItGainsNothing) {
  const Pattern cells = named("gosper-gun") | named("xs4_33").translated(-500, 0);
  const auto inner = make_engine("ships", {});
  inner->load(cells, 0);
  AmongParts engine(*inner, parts_of(cells, {}, 8, 0, 1).value(), 0);
  advance_by(engine, 3000);
  EXPECT_FALSE(engine.holds_cells());
  EXPECT_EQ(inner->pattern(), run_on("hash", {}, cells, 0, 3000));
}

TEST(AmongParts, LosesNoCellWhenItsHookThrows) {
  const Pattern cells = named("r-pentomino") | named("xp15_4r4z4r4").translated(40, 0);
  const Aside aside(cells, {}, 8);
  int calls = 0;
  const auto throws_now_and_then = [&](double) {
    return ++calls % 3 != 0 ? true : throw Stopped();
  };
  while (aside.engine->generation() < 600) {
    try {
      aside.engine->advance_to(600, throws_now_and_then);
    } catch (const Stopped&) {
      EXPECT_EQ(aside.engine->pattern(), run_on("hash", {}, cells, 0, aside.engine->generation()));
    }
  }
  EXPECT_GT(calls, 3);
}

}  // namespace
}  // namespace swarlife
