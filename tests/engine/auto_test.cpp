#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "engine/auto/auto.hpp"
#include "engine/auto/roster.hpp"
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
  RC_ASSERT(twins.engine().names_used().size() == Roster(engine_entries(), settings).size());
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

// As auto does when it looks for periodic parts.
RC_GTEST_PROP(Auto, AnyEngineMayBeCountedWhileItRuns, ()) {
  const auto [name, rule] = one_of<std::pair<const char*, const char*>>({{"quick", "B3/S23"},
                                                                         {"ships", "B3/S23"},
                                                                         {"hash", "B3/S23"},
                                                                         {"planes", "23/3/3"},
                                                                         {"patch", "23/3/3"}});
  const Twins twins(name, any_settings(rule), any_soup(20, 20), 0);
  Engine& engine = twins.engine();
  engine.advance_to(between(1, 40), [&](double /*partial*/) {
    RC_ASSERT(engine.footprint().population == engine.view().population());
    return true;
  });
  twins.catch_up();
  twins.check();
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
  universe.advance(BigInt(1) << std::min(1500, max_tree_level - 96));
  EXPECT_EQ(universe.population(), 633);
  EXPECT_THAT(universe.engines_used(), Contains("hash"));
}

// A gun, since periodic parts could go on without an engine.
TEST(Auto, SaysWhereTheHashEngineEnds) {
  Universe universe(named("gosper-gun"));
  EXPECT_THAT(error_of([&] { universe.advance(BigInt(1) << 5000); }),
              HasSubstr("end at 2^" + std::to_string(max_tree_level - 3)));
  Universe truth(named("gosper-gun"), {}, 0, {.engine = "hash"});
  truth.advance(universe.generation());
  EXPECT_EQ(universe.hash(), truth.hash());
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

/// The real quick engine, which cannot be made while `refuses` is set.
EngineEntry fickle_entry(std::string_view name, bool*& refuses) {
  static bool refusing = false;
  refuses = &refusing;
  EngineEntry entry = *std::ranges::find(engine_entries(), "quick", &EngineEntry::name);
  entry.name = name;
  entry.make = [](const EngineSettings& settings) {
    if (refusing) throw MemoryError("no room");
    return make_engine("quick", settings);
  };
  return entry;
}

TEST(Auto, GoesOnWithARealEngineAfterAllRefusedTheCells) {
  bool* refuses = nullptr;
  const std::array entries{fickle_entry("one", refuses), fickle_entry("two", refuses)};
  // So small that the engine which hands over is not kept.
  const EngineSettings settings{.memory = 64 << 10};
  Roster roster(entries, settings);
  const Pattern soup = Pattern::soup(140, 140);
  roster.offer(soup, 0);
  ASSERT_TRUE(roster.hand_over(0, Stay::for_good));
  *refuses = true;
  EXPECT_FALSE(roster.hand_over(1, Stay::for_good));
  EXPECT_EQ(roster.running().pattern(), soup);
  EXPECT_EQ(error_of([&] { advance_by(roster.running(), 2); }), "no room");
  *refuses = false;
  ASSERT_TRUE(roster.hand_over(1, Stay::for_good));
  advance_by(roster.running(), 2);
  EXPECT_EQ(roster.running().generation(), 2);
}

/// Holds cells, but gets no memory to advance them.
class Starved final : public Engine {
 public:
  using Engine::Engine;

  [[nodiscard]] std::string_view name() const override { return "starved"; }
  [[nodiscard]] std::uint64_t memory_in_use() const override { return 0; }
  void load(const Pattern& pattern, const BigInt& /*generation*/) override { cells_ = pattern; }
  void advance_to(const BigInt& /*target*/, const KeepGoing& /*keep_going*/) override {
    throw std::bad_alloc();
  }
  Pattern pattern() override { return cells_; }

 private:
  Pattern cells_;
};

TEST(Auto, HandsOverWhenAnAllocationFails) {
  const EngineEntry quick = *std::ranges::find(engine_entries(), "quick", &EngineEntry::name);
  EngineEntry starved = quick;
  starved.name = "starved";
  starved.make = [](const EngineSettings& settings) -> std::unique_ptr<Engine> {
    return std::make_unique<Starved>(settings);
  };
  const std::array entries{starved, quick};
  const auto engine = make_auto_engine({}, entries);
  engine->load(named("glider"), 0);
  ASSERT_EQ(engine->name(), "starved");
  advance_by(*engine, 4);
  EXPECT_EQ(engine->pattern(), named("glider").translated(1, 1));
}

TEST(Auto, KeepsToAnEngineWithRegionsWhenAskedTo) {
  Universe universe(named("glider"), Rule::parse("B3/S23:T16,16"), 0, {.regions = true});
  universe.advance(100'000);
  EXPECT_THAT(universe.engines_used(), testing::ElementsAre("quick"));
  EXPECT_FALSE(universe.regions({-8, -8, 16, 16}).empty());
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

}  // namespace
}  // namespace swarlife
