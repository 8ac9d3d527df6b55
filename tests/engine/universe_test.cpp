#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <thread>

#include "engine/harness.hpp"

namespace swarlife {
namespace {

RC_GTEST_PROP(Universe, AReloadLeavesNothingOfTheCellsBefore, ()) {
  const std::string name = one_of<std::string>({"auto", "auto", "quick", "quick", "hash", "dense"});
  const bool is_board = name == "dense" || (name != "hash" && between(0, 2) == 0);
  const EngineSettings settings =
      any_settings(any_rule() + (is_board ? any_finite_grid({9, 40}) : ""));
  const Twins twins(name, settings, any_soup(between(1, 50), between(1, 50)), 0);
  for (int round = 0; round < 3; ++round) {
    twins.advance(between(0, 9));
    if (between(0, 1) == 0) twins.check();
    if (between(0, 1) == 0) twins.set_cells({{0, 0}, {1, 0}}, true);
    twins.load(any_soup(between(1, 20), between(1, 20)).translated(between(-20, 5), -3),
               between(0, 3));
  }
  twins.advance(between(0, 9));
  twins.check();
}

TEST(Universe, GivesBackTheMemoryOfALargePatternWhenReloaded) {
  const auto engine = make_engine("auto", {.rule = {}, .threads = has_threads ? 2U : 1U});
  engine->load(Pattern::soup(1500, 1500), 0);
  advance_by(*engine, 4);
  engine->load(named("r-pentomino"), 0);
  EXPECT_LT(engine->memory_in_use(), 10'000);
  advance_by(*engine, 1103);
  EXPECT_EQ(engine->footprint().population, 116);
}

TEST(Universe, IsEmptyAndUsableAfterALoadFails) {
  for (const char* engine : {"auto", "quick", "hash"}) {
    Universe universe(named("acorn"), {}, 7, {.engine = engine, .memory = 100 << 10});
    EXPECT_THROW(universe.load(Pattern::soup(5000, 5000)), MemoryError) << engine;
    EXPECT_EQ(universe.population(), 0);
    universe.load(named("glider"), 3);
    universe.advance(4);
    EXPECT_EQ(universe.generation(), 7);
    EXPECT_EQ(universe.pattern(), named("glider").translated(1, 1));
  }
}

TEST(PreparedRule, KeepsItsOptionsForAnotherRule) {
  const PreparedRule life(Rule(), {.engine = "hash", .memory = 1 << 24});
  const PreparedRule seeds = life.with_rule(Rule::parse("B2/S"));
  EXPECT_EQ(seeds.options().memory, 1 << 24);
  EXPECT_GE(seeds.options().threads, 1);
  Universe universe(named("block"), seeds);
  universe.advance(1);
  EXPECT_EQ(universe.engine(), "hash");
  EXPECT_EQ(universe.population(), 8);
  EXPECT_EQ(life.rule(), Rule());
}

TEST(PreparedRule, IsTunedOnlyByLongRunsAndUnderManyThreads) {
  const Rule rule = Rule::parse("B34/S34");
  const PreparedRule prepared(rule, {.engine = "quick", .threads = 1});
  const auto hash_after = [](const auto& make_engine, int generations) {
    const auto engine = make_engine();
    engine->load(Pattern::soup(200, 200), 0);
    advance_by(*engine, generations);
    return engine->hash();
  };
  const auto shared = [&] { return make_engine("quick", prepared.settings()); };
  const auto tuned = [&] {
    return make_engine("quick", {.rule = rule, .evaluation = Evaluation::tuned_at_once});
  };
  EXPECT_EQ(hash_after(shared, 10), hash_after(tuned, 10));
  EXPECT_EQ(prepared.settings().kernels->tuning()->seconds(), 0);
  std::array<std::uint64_t, 4> hashes{};
  std::vector<std::thread> threads;
  threads.reserve(hashes.size());
  for (std::uint64_t& hash : hashes) threads.emplace_back([&] { hash = hash_after(shared, 600); });
  for (std::thread& thread : threads) thread.join();
  EXPECT_THAT(hashes, testing::Each(hash_after(tuned, 600)));
  EXPECT_GT(prepared.settings().kernels->tuning()->seconds(), 0);
  EXPECT_LT(prepared.settings().kernels->tuning()->relative_cost(), 1);
}

}  // namespace
}  // namespace swarlife
