#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "engine/harness.hpp"
#include "engine/hash/store.hpp"

namespace swarlife {
namespace {

using testing::HasSubstr;

RC_GTEST_PROP(Hash, MatchesNaiveThroughStepsAndEdits, ()) {
  const Pattern soup = any_soup(between(1, 50), between(1, 50));
  const Twins twins("hash", any_settings(any_rule()),
                    soup.translated(between(-40, 10), between(-40, 10)), between(0, 1));
  twins.check();
  for (int round = 0; round < 3; ++round) {
    twins.advance(between(1, 24));
    twins.check();
    if (between(0, 1) == 0) twins.set_cells(cells_near(-50, 50), between(0, 2) != 0);
  }
}

RC_GTEST_PROP(Hash, MatchesQuickWhenMemoryForcesCollections, ()) {
  EngineSettings settings = any_settings(one_of<std::string>({"B3/S23", "B3/S23", "B36/S23"}));
  settings.memory = std::uint64_t{1024} * between(24, 200);
  const Twins twins("hash", settings, any_soup(between(20, 70), between(20, 70)), 0, "quick");
  for (int round = 0; round < 2; ++round) {
    twins.advance(between(1, 300));
    twins.check();
    RC_ASSERT(twins.engine().memory_in_use() <= settings.memory);
  }
}

// Only a collection lets a run that stores many times its budget end within it.
TEST(Hash, CollectsGarbageAndKeepsTheCells) {
  constexpr std::uint64_t budget = 100 << 10;
  const auto roomy = make_engine("hash", {});
  const auto tight = make_engine("hash", {.memory = budget});
  for (Engine* engine : {roomy.get(), tight.get()}) {
    engine->load(named("acorn"), 0);
    advance_by(*engine, 5206);
  }
  EXPECT_GT(roomy->memory_in_use(), 4 * budget);
  EXPECT_LE(tight->memory_in_use(), budget);
  EXPECT_EQ(tight->pattern(), roomy->pattern());
  EXPECT_EQ(tight->footprint().population, 633);
}

RC_GTEST_PROP(Hash, AnInterruptionLeavesACompleteGeneration, ()) {
  const Twins twins("hash", any_settings("B3/S23"), any_soup(60, 60), 0, "quick");
  const int target = between(100, 1500);
  for (int polls = between(0, 3); twins.engine().generation() < target; polls *= 2) {
    int left = ++polls;
    twins.engine().advance_to(target, [&](double) { return --left > 0; });
    twins.catch_up();
    twins.check();
  }
}

RC_GTEST_PROP(Hash, TwoStepsEqualTheirSum, ()) {
  const auto any_count = [] {
    return BigInt((BigInt(between(0, 1 << 30)) << between(0, 90)) + between(0, 99));
  };
  const Pattern start = named(one_of<const char*>({"glider", "gosper-gun", "r-pentomino"}));
  const BigInt n = any_count();
  const BigInt m = any_count();
  Universe twice(start, {}, 0, {.engine = "hash", .threads = 1});
  Universe once(start, {}, 0, {.engine = "hash", .threads = 2});
  twice.advance(n);
  twice.advance(m);
  once.advance(n + m);
  RC_ASSERT(twice.hash() == once.hash());
  RC_ASSERT(static_cast<bool>(twice.pattern() == once.pattern()));
}

TEST(Hash, MovesAGliderBeyondAnyMachineInteger) {
  for (const int exponent : {100, max_tree_level - 96}) {
    Universe universe(named("glider"), {}, 0, {.engine = "hash"});
    universe.advance(BigInt(1) << exponent);
    const BigInt distance = BigInt(1) << (exponent - 2);
    EXPECT_EQ(universe.pattern(), named("glider").translated(distance, distance));
  }
}

TEST(Hash, CountsTheGlidersOfAGunAfterAHugeTime) {
  const BigInt periods("1000000000000000000000000000000");
  Universe universe(named("gosper-gun"), {}, 0, {.engine = "hash"});
  universe.advance(30 * periods);
  EXPECT_EQ(universe.population(), 36 + 5 * periods);
}

TEST(Hash, KeepsTheLastCompleteGenerationWhenThePatternCannotFit) {
  const Rule rule = Rule::parse("B2/S");
  Universe universe(named("acorn"), rule, 0, {.engine = "hash", .memory = 64 << 10});
  const std::string message = error_of([&] { universe.advance(100'000); });
  EXPECT_THAT(message, HasSubstr("out of memory at generation " + universe.generation().get_str()));
  Universe reference(named("acorn"), rule, 0, {.engine = "quick"});
  reference.advance(universe.generation());
  EXPECT_GT(universe.generation(), 30);
  EXPECT_EQ(universe.pattern(), reference.pattern());
}

TEST(Hash, CollectsTheSameOnAnyThreadCountAndClearsWhatItDrops) {
  const auto survivors_on = [](unsigned threads) {
    Store store(1 << 24, threads);
    std::mt19937 random(1);
    std::vector<NodeId> ids{0};
    for (std::uint16_t i = 1; i < 3000; ++i) ids.push_back(store.add_leaf({i}));
    for (int i = 0; i < 20'000; ++i)
      ids.push_back(store.join({ids[random() % ids.size()], ids[random() % ids.size()], 0, 0}));
    const std::uint32_t before = store.nodes.size();
    Team team;
    store.collect(ids.back(), {}, {team, threads});
    EXPECT_LT(store.nodes.size(), before * 3 / 4);
    std::vector<Quad> keys;
    for (NodeId id = 0; id < before; ++id) keys.push_back(store.nodes[id].key);
    EXPECT_EQ(std::count(keys.begin() + store.nodes.size(), keys.end(), Quad{}),
              before - store.nodes.size());
    return std::tuple(keys, store.leaves.size(), ids.back());
  };
  EXPECT_EQ(survivors_on(1), survivors_on(has_threads ? 3 : 1));
}

TEST(Hash, FindsItsResultsAgainWhenCellsComeBackFromAnotherEngine) {
  const EngineSettings settings{.rule = Rule::parse("345/2/4")};
  const auto hash = make_engine("hash", settings);
  const auto planes = make_engine("planes", settings);
  hash->load(named("gosper-gun"), 0);
  advance_by(*hash, 256);
  planes->load(hash->pattern(), 256);
  advance_by(*hash, 256);
  const Pattern later = hash->pattern();
  const auto learned = static_cast<double>(hash->memory_in_use());
  hash->load(planes->pattern(), 256);
  advance_by(*hash, 256);
  EXPECT_EQ(hash->pattern(), later);
  EXPECT_LT(static_cast<double>(hash->memory_in_use()), 1.1 * learned);
}

TEST(Hash, NamesAnEngineForABoundedGrid) {
  EXPECT_THAT(
      error_of([] { return Universe({}, Rule::parse("B3/S23:T9,9"), 0, {.engine = "hash"}); }),
      HasSubstr("the dense engine runs this one"));
}

}  // namespace
}  // namespace swarlife
