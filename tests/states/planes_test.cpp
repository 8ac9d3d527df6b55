#include <rapidcheck/gtest.h>

#include "states/harness.hpp"

namespace swarlife {
namespace {

const std::vector<int> awkward_sides{1, 2, 7, 29, 30, 31, 32, 40};

RC_GTEST_PROP(Planes, RunsGenerationsAsNaiveDoes, ()) {
  const auto rule = one_of<std::string>({"/2/3", "345/2/4", "23/3/5", "345/3/6", "2/13/21",
                                         "012345/458/3", "12/34/256", "12/2/4H", "1/1/5V",
                                         "23-a/2ce3/4", "MAPAAD//w/9", "W30/3"});
  const EngineSettings settings = any_settings(rule + any_grid(awkward_sides));
  check_against_naive("planes", settings,
                      any_states(settings.rule.states(), between(1, 40), between(1, 36)), 6);
}

RC_GTEST_PROP(Planes, RunsHistoryAsNaiveDoes, ()) {
  const EngineSettings settings = any_settings(any_rule() + "History" + any_grid(awkward_sides));
  check_against_naive("planes", settings, any_states(7, between(1, 40), between(1, 36)), 6);
}

TEST(Planes, WakesAndSleepsAsShipsPass) {
  // A glider goes round the torus past still lifes and blinkers, and then into them.
  const Pattern ash = named("blinker").translated(-2, 20) | named("block").translated(9, -30);
  for (const char* rule : {"LifeHistory:T70,66", "LifeHistory:K70*,66", "LifeHistory"}) {
    const EngineSettings settings{.rule = Rule::parse(rule)};
    const auto planes = make_engine("planes", settings);
    const auto quick = make_engine("quick", {.rule = settings.rule.base()});
    for (Engine* engine : {planes.get(), quick.get()}) {
      engine->load(ash | named("glider"), 0);
      advance_by(*engine, 3001);
    }
    EXPECT_EQ(planes->pattern().under(settings.rule), quick->pattern()) << rule;
  }
}

TEST(Planes, ReusesTheTilesThatAShipLeaves) {
  const auto engine = make_engine("planes", {.rule = Rule::parse("/2/3"), .memory = 100'000});
  const Pattern ship = Pattern::from_bitmap(std::vector<std::uint8_t>{2, 1, 2, 1}, 2);
  engine->load(ship, 0);
  advance_by(*engine, 20'000);
  EXPECT_EQ(engine->pattern(), ship.translated(20'000, 0));
}

TEST(Planes, SkipsToTheEndOnceAllIsAsleep) {
  const Rule rule = Rule::parse("LifeHistory");
  const auto engine = make_engine("planes", {.rule = rule});
  engine->load(named("blinker"), 0);
  advance_by(*engine, (BigInt(1) << 100) + 1);
  Universe plain(named("blinker"));
  plain.advance(1);
  EXPECT_EQ(engine->pattern().in_state(1), plain.pattern());
  EXPECT_EQ(engine->pattern().in_state(2), named("blinker") - plain.pattern());
}

TEST(Planes, KeepsAWholeGenerationWhenMemoryRunsOut) {
  const Rule rule = Rule::parse("1/1/4");
  const auto engine = make_engine("planes", {.rule = rule, .memory = 40'000});
  const auto roomy = make_engine("planes", {.rule = rule});
  for (Engine* each : {engine.get(), roomy.get()}) each->load(named("block"), 0);
  EXPECT_THROW(advance_by(*engine, 1000), MemoryError);
  advance_by(*roomy, engine->generation());
  EXPECT_GT(engine->generation(), 10);
  EXPECT_EQ(engine->pattern(), roomy->pattern());
}

}  // namespace
}  // namespace swarlife
