#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "engine/auto/contest.hpp"
#include "engine/auto/pair.hpp"
#include "engine/harness.hpp"

namespace swarlife {
namespace {

using testing::Contains;
using testing::HasSubstr;

RC_GTEST_PROP(Auto, MatchesNaiveThroughForcedHandOvers, ()) {
  const std::string grid = one_of<std::string>({"", "", ":T0,20", any_finite_grid({5, 30, 64})});
  EngineSettings settings = any_settings(any_rule() + grid);
  settings.eager = true;
  const Twins twins("auto", settings, any_soup(30, 30).translated(-15, -15), between(0, 1));
  for (int round = 0; round < 8; ++round) {
    twins.advance(between(1, 6));
    twins.check();
  }
  RC_ASSERT(twins.engine().names_used().size() == (grid == ":T0,20" ? 1U : 2U));
}

RC_GTEST_PROP(Auto, MatchesQuickThroughInterruptions, ()) {
  const Twins twins("auto", any_settings("B3/S23"), any_soup(80, 80), 0, "quick");
  const int target = between(100, 3000);
  for (int polls = 1; twins.engine().generation() < target; polls *= 2) {
    int left = polls;
    twins.engine().advance_to(target, [&](double) { return --left > 0; });
    twins.catch_up();
    twins.check();
  }
}

// A glider returns after 4 * lcm(20, 12) generations, or with twisted edges twice that.
TEST(Auto, JumpsOverThePeriodsOfAFiniteBoard) {
  const BigInt periods = BigInt("1000000000000000000") * 480;
  for (const char* text : {"B3/S23:T20,12", "B3/S23:K20*,12", "B0123478/S01234678:T20,12"}) {
    const Rule rule = Rule::parse(text);
    Universe universe(named("glider"), rule);
    Universe reference(named("glider"), rule, 0, {.engine = "naive"});
    for (int round = 1; round <= 2; ++round) {
      universe.advance(periods + 37);
      reference.advance(37);
      EXPECT_EQ(universe.generation(), round * (periods + 37));
      EXPECT_EQ(universe.pattern(), reference.pattern()) << text;
    }
    const std::vector<Cell> everything = universe.pattern().cells();
    universe.set_cells(everything, false);
    universe.set_cells(std::vector<Cell>{{0, 0}}, true);
    universe.advance(periods);
    EXPECT_EQ(universe.population(), 0);
  }
}

TEST(Auto, ReachesAHugeGenerationThroughHash) {
  Universe universe(named("acorn"));
  universe.advance(BigInt(1) << 1500);
  EXPECT_EQ(universe.population(), 633);
  EXPECT_THAT(universe.engines_used(), Contains("hash"));
}

TEST(Auto, SaysWhereTheHashEngineEnds) {
  Universe universe(named("glider"));
  EXPECT_THAT(error_of([&] { universe.advance(BigInt(1) << 5000); }), HasSubstr("end at 2^4093"));
  EXPECT_EQ(universe.population(), 5);
}

TEST(Auto, RunsAHugeTorusInLittleMemory) {
  Universe universe(named("glider"), Rule::parse("B3/S23:T1000000,1000000"), 0,
                    {.memory = 1 << 20});
  universe.advance(40'000);
  EXPECT_EQ(universe.pattern(), named("glider").translated(10'000, 10'000));
}

TEST(Auto, KeepsTheLastCompleteGenerationWhenNoEngineFits) {
  const Rule rule = Rule::parse("B2/S");
  Universe universe(named("acorn"), rule, 0, {.memory = 100 << 10});
  EXPECT_THAT(error_of([&] { universe.advance(100'000); }),
              HasSubstr("out of memory at generation"));
  Universe reference(named("acorn"), rule, 0, {.engine = "quick"});
  reference.advance(universe.generation());
  EXPECT_EQ(universe.pattern(), reference.pattern());
}

TEST(Auto, GoesOnWithARealEngineAfterBothRefusedTheCells) {
  static bool refuses = false;
  const EngineMaker make = [](std::string_view name, const EngineSettings& settings) {
    if (refuses) throw MemoryError("no room");
    return make_engine(name, settings);
  };
  // So small that the engine which hands over is not kept.
  const EngineSettings settings{.memory = 64 << 10};
  EnginePair pair(make, settings, {"quick", "hash"});
  const Pattern soup = Pattern::soup(140, 140);
  pair.load("quick", soup, 0);
  refuses = true;
  EXPECT_FALSE(pair.hand_over(soup));
  EXPECT_EQ(pair.running().pattern(), soup);
  EXPECT_EQ(error_of([&] { advance_by(pair.running(), 2); }), "no room");
  refuses = false;
  ASSERT_TRUE(pair.hand_over(soup));
  ASSERT_TRUE(pair.hand_over(soup));
  advance_by(pair.running(), 2);
  EXPECT_EQ(pair.running().name(), "quick");
  EXPECT_EQ(pair.running().generation(), 2);
}

TEST(Auto, TheHookStopsAnyEngineAtACompleteGeneration) {
  for (const char* engine : {"auto", "quick", "hash", "dense"}) {
    const Rule rule = Rule::parse(engine == std::string("dense") ? "B34/S34:T300,300" : "B34/S34");
    const Pattern soup = Pattern::soup(100, 100);
    Universe universe(soup, rule, 0, {.engine = engine});
    std::vector<double> fractions;
    EXPECT_FALSE(universe.advance(1'000'000'000, [&](const Progress& progress) {
      fractions.push_back(progress.fraction);
      return progress.memory == 0;
    }));
    EXPECT_EQ(fractions.size(), 1);
    Universe reference(soup, rule, 0, {.engine = "quick"});
    reference.advance(universe.generation());
    EXPECT_EQ(universe.pattern(), reference.pattern()) << engine;
  }
}

TEST(Auto, AnErrorFromTheHookReachesTheCaller) {
  Universe universe(Pattern::soup(100, 100), Rule::parse("B34/S34"));
  int calls = 0;
  const auto hook = [&](const Progress& /*progress*/) -> bool {
    throw Error(std::to_string(++calls));
  };
  EXPECT_EQ(error_of([&] { universe.advance(1'000'000'000, hook); }), "1");
  EXPECT_GT(universe.population(), 0);
}

/// Plays a contest between engines of fixed costs, and returns the time taken.
double play(double leader_cost, double rival_cost, double generations) {
  Contest contest;
  std::array costs{leader_cost, rival_cost};
  for (double left = generations; left > 0;) {
    const double count = std::min(left, 0.001 / costs[0]);
    contest.record(count * costs[0], count);
    left -= count;
    if (contest.trial_is_lost()) {
      contest.end_trial(true);
    } else if (contest.can_afford_trial(0.001, left)) {
      contest.start_trial(left, true);
    } else {
      continue;
    }
    contest.record_overhead(0.001);
    std::swap(costs[0], costs[1]);
  }
  return contest.seconds();
}

TEST(Contest, TakesLittleLongerThanTheBetterEngineAlone) {
  for (const double best : {1.0, 100.0}) {
    EXPECT_LT(play(1e-6, 1e-4, best * 1e6), 1.35 * best);
    EXPECT_LT(play(1e-4, 1e-6, best * 1e6), 1.35 * best);
  }
}

TEST(Contest, GivesOneMoreTrialWhenForgiving) {
  constexpr double left = 1e5;
  Contest contest;
  const auto lose_trial = [&] {
    contest.start_trial(left, true);
    contest.record(2 * contest.slack(), 0);
    contest.end_trial(true);
  };
  contest.record(0.001, 1000);
  contest.forgive();
  for (const bool is_first : {true, false}) {
    lose_trial();
    EXPECT_FALSE(contest.can_afford_trial(0.001, left));
    contest.forgive();
    EXPECT_EQ(contest.can_afford_trial(0.001, 2 * left), is_first);
  }
}

}  // namespace
}  // namespace swarlife
