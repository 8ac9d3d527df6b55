// With `eager`, the hash engine takes every other step on a FlatGrid.

#include <rapidcheck/gtest.h>

#include "engine/harness.hpp"
#include "engine/turmites.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

EngineSettings eager_settings(const std::string& rule) {
  EngineSettings settings = any_settings(rule);
  settings.eager = true;
  return settings;
}

RC_GTEST_PROP(FlatGrid, MatchesNaiveAtEveryLevelAndParity, ()) {
  const Pattern soup = any_soup(between(1, 20), between(1, 20));
  const Twins twins("hash", eager_settings(any_rule()),
                    soup.translated(between(-40, 10), between(-40, 10)), between(0, 1));
  for (int round = 0; round < 2; ++round) {
    twins.advance(between(16, 50));
    twins.check();
  }
}

RC_GTEST_PROP(FlatGrid, WakesWhatAShipHitsOrBarelyMisses, ()) {
  const int distance = between(40, 400);
  const Pattern target = named(one_of<const char*>({"block", "blinker", "pulsar", "eater"}));
  const Pattern start = named("glider") | target.translated(distance + between(-16, 8), distance);
  const Twins twins("hash", eager_settings("B3/S23"), start, 0, "quick");
  for (int round = 0; round < 8; ++round) twins.advance(between(1, 2 * distance));
  twins.check();
}

RC_GTEST_PROP(FlatGrid, CanBeStoppedInAnyStep, ()) {
  const Twins twins("hash", eager_settings("B3/S23"), any_soup(100, 100), 0, "quick");
  for (int round = 0; round < 6; ++round) {
    int polls = between(1, 12);
    twins.engine().advance_to(twins.engine().generation() + between(100, 300),
                              [&](double) { return --polls > 0; });
    twins.catch_up();
    twins.check();
  }
}

// Ed Pegg Jr.'s turmite, which draws a spiral of squares. Its small squares repeat.
TEST(FlatGrid, TakesAMachineToItsGoalInFarLessMemory) {
  constexpr int generations = 1 << 20;
  const Rule rule = turmite_rule({{{1, 3, 1}, {1, 3, 1}}, {{1, 1, 1}, {0, 0, 0}}});
  const auto after_run = [&](std::string_view name, const BigInt& goal, std::uint64_t memory) {
    auto engine = make_engine(name, {.rule = rule, .memory = memory});
    engine->load(Pattern::from_cell_states(std::vector<CellState>{{0, 0, 2}}), 0);
    engine->expect(goal);
    advance_by(*engine, generations);
    return engine;
  };
  const auto flat = after_run("hash", generations, 1 << 30);
  const auto whole = after_run("hash", power_of_two(100), 1 << 30);
  EXPECT_LT(3 * flat->memory_in_use(), 2 * whole->memory_in_use());
  EXPECT_EQ(flat->pattern(), whole->pattern());
  EXPECT_EQ(flat->pattern(), after_run("patch", generations, 1 << 30)->pattern());
  const std::uint64_t budget = flat->memory_in_use() / 2;
  const auto tight = after_run("hash", generations, budget);
  EXPECT_LE(tight->memory_in_use(), budget);
  EXPECT_EQ(tight->pattern(), whole->pattern());
}

}  // namespace
}  // namespace swarlife
