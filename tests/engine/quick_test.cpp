#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <filesystem>

#include "engine/harness.hpp"

namespace swarlife {
namespace {

using testing::HasSubstr;

RC_GTEST_PROP(Quick, MatchesNaiveThroughStepsAndEdits, ()) {
  const Pattern soup = any_soup(between(1, 60), between(1, 60));
  const Twins twins("quick", any_settings(any_rule()),
                    soup.translated(between(-40, 10), between(-40, 10)), between(0, 1));
  twins.check();
  for (int round = 0; round < 4; ++round) {
    twins.advance(between(1, 14));
    twins.check();
    if (between(0, 1) == 0) twins.set_cells(cells_near(-50, 50), between(0, 2) != 0);
  }
}

RC_GTEST_PROP(Quick, MatchesNaiveOnEveryBoundedGrid, ()) {
  const bool is_tube = between(0, 3) == 0;
  const std::string grid =
      is_tube ? one_of<std::string>({":T0,9", ":T30,0", ":P0,28", ":P5,0", ":T0,1"})
              : any_finite_grid({1, 2, 3, 8, 26, 27, 28, 29, 30, 57, 90});
  const EngineSettings settings = any_settings(any_rule() + grid);
  const Pattern soup = any_soup(between(20, 60), between(20, 60));
  const Twins twins("quick", settings, soup.translated(between(-50, 0), between(-50, 0)),
                    between(0, 1));
  for (int round = 0; round < 3; ++round) {
    twins.advance(between(1, 15));
    twins.check();
    twins.set_cells({corner_of(settings.rule.grid())}, true);
  }
}

// The first cell pins the tiles, so that the rest falls on each of their edges and corners in turn.
RC_GTEST_PROP(Quick, ShipsEnterSleepingAndFreedTiles, ()) {
  std::vector<Cell> cells{{-64, -64}};
  const Cell ash{between(-30, 30), between(-30, 30)};
  for (const Cell cell :
       named(one_of<const char*>({"xs4_33", "xp2_7", "xp2_318c", "xp15_4r4z4r4"})).cells()) {
    cells.push_back({ash.x + cell.x, ash.y + cell.y});
  }
  const Cell way{one_of<int>({-1, 1}), one_of<int>({-1, 1})};
  const Cell aim{between(-3, 3), between(-3, 3)};
  for (const Cell cell : named("glider").cells()) {
    cells.push_back({ash.x + aim.x + way.x * (cell.x - 20), ash.y + aim.y + way.y * (cell.y - 20)});
  }
  EngineSettings settings = any_settings("B3/S23");
  settings.eager = true;
  const Twins twins("quick", settings, Pattern::from_cells(cells), 0);
  for (int round = 0; round < 6; ++round) {
    twins.advance(between(15, 30));
    twins.check();
  }
}

TEST(Quick, ALoneCellStaysDeadAfterALoadOrAnEditAtAnyPhase) {
  for (int before = 0; before < 5; ++before) {
    for (std::int64_t at = 24; at < 34; ++at) {
      const std::vector<Cell> lone{{at, at}};
      Universe universe(named("block"), {}, 0, {.engine = "quick"});
      universe.advance(before);
      universe.set_cells(lone, true);
      Universe loaded(universe.pattern(), {}, before, {.engine = "quick"});
      EXPECT_EQ(universe.population(), 5);
      for (int generation = 0; generation < 9; ++generation) {
        for (Universe* each : {&universe, &loaded}) {
          each->advance(1);
          ASSERT_EQ(each->population(), 4) << before << " " << at << " " << generation;
        }
      }
    }
  }
}

/// 0 where the system does not say.
std::ptrdiff_t threads_running() {
  std::error_code ignored;
  return std::distance(std::filesystem::directory_iterator("/proc/self/task", ignored), {});
}

TEST(Quick, KnowsTheFamousMethuselahs) {
  for (const unsigned threads : {1U, has_threads ? 2U : 1U}) {
    const auto engine = make_engine("quick", {.rule = {}, .threads = threads, .eager = true});
    const std::ptrdiff_t threads_before = threads_running();
    engine->load(named("r-pentomino"), 0);
    advance_by(*engine, 1103);
    EXPECT_EQ(engine->footprint().population, 116);
    engine->load(named("acorn"), 0);
    advance_by(*engine, 5206);
    EXPECT_EQ(engine->footprint().population, 633);
    if (threads_before > 0) EXPECT_EQ(threads_running() > threads_before, threads > 1);
  }
}

TEST(Quick, GivesTheSameCellsOnAnyThreadCountOfALargeSoup) {
  const auto hash_on = [](unsigned threads) {
    const auto engine = make_engine("quick", {.rule = {}, .threads = threads});
    engine->load(Pattern::soup(900, 800), 0);
    advance_by(*engine, 601);
    return engine->hash();
  };
  EXPECT_EQ(hash_on(1), hash_on(2));
  EXPECT_EQ(hash_on(1), hash_on(4));
}

TEST(Quick, FreesTheTilesBehindAGlider) {
  Universe universe(named("glider"), {}, 0, {.engine = "quick", .memory = 16 << 10});
  universe.advance(100'000);
  EXPECT_EQ(universe.pattern(), named("glider").translated(25'000, 25'000));
}

TEST(Quick, CarriesAGliderRoundAHugeTorus) {
  Universe universe(named("glider").translated(499'990, 499'990),
                    Rule::parse("B3/S23:T1000000,1000000"), 0,
                    {.engine = "quick", .memory = 1 << 20});
  universe.advance(400);
  EXPECT_EQ(universe.pattern(), named("glider").translated(-499'910, -499'910));
}

TEST(Quick, SkipsToTheEndOnceNothingChanges) {
  Universe universe(named("blinker"), {}, 0, {.engine = "quick"});
  Universe reference(named("blinker"), {}, 0, {.engine = "naive"});
  universe.advance(BigInt("1000000000000000000000000000001"));
  reference.advance(1);
  EXPECT_EQ(universe.pattern(), reference.pattern());
}

TEST(Quick, ReportsActiveStableAndDeadRegions) {
  Universe universe(named("glider"), {}, 0, {.engine = "quick"});
  universe.set_cells(named("blinker").translated(300, 10).cells(), true);
  universe.advance(160);
  const auto state_at = [&](int x, int y) { return universe.regions({x, y, 1, 1}).at(0).state; };
  EXPECT_EQ(state_at(41, 41), Region::State::active);
  EXPECT_EQ(state_at(301, 10), Region::State::stable);
  EXPECT_EQ(state_at(1, 1), Region::State::dead);
}

TEST(Quick, KeepsTheLastCompleteGenerationWhenMemoryRunsOut) {
  for (const char* text : {"B1/S1", "B1/S1:T5000,5000"}) {
    const Rule rule = Rule::parse(text);
    Universe universe(named("acorn"), rule, 0,
                      {.engine = "quick", .threads = 2, .memory = 200 << 10});
    const std::string message = error_of([&] { universe.advance(2000); });
    EXPECT_THAT(message,
                HasSubstr("out of memory at generation " + universe.generation().get_str()));
    Universe reference(named("acorn"), rule, 0, {.engine = "quick"});
    reference.advance(universe.generation());
    EXPECT_GT(universe.generation(), 100);
    EXPECT_EQ(universe.pattern(), reference.pattern());
    EXPECT_EQ(universe.population(), reference.pattern().population());
  }
}

TEST(Quick, RunsFarFromTheOriginButStopsAtItsReach) {
  const BigInt far("1000000000000000000000000000000");
  Universe universe(named("glider").translated(far, -far), {}, 0, {.engine = "quick"});
  universe.advance(4);
  EXPECT_EQ(universe.pattern(), named("glider").translated(far + 1, 1 - far));

  std::vector<Cell> cells = named("glider").translated((BigInt(1) << 60) - 100, 0).cells();
  cells.push_back({0, 0});
  Universe wide(Pattern::from_cells(cells), {}, 0, {.engine = "quick"});
  EXPECT_THAT(error_of([&] { wide.advance(10'000); }), HasSubstr("limit of 2^60"));
  EXPECT_EQ(wide.population(), 5);
}

}  // namespace
}  // namespace swarlife
