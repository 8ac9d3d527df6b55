#include <rapidcheck/gtest.h>

#include "states/harness.hpp"

namespace swarlife {
namespace {

RC_GTEST_PROP(Marks, AreTheSameHoweverTheyAreWorkedOut, ()) {
  const Rule rule =
      Rule::parse(any_rule() + one_of<std::string>({"History", "Super"}) + any_grid({7, 20}));
  const Pattern start = any_states(rule.states(), between(1, 14), between(1, 14));
  Universe reference(start, rule, 1, {.engine = "naive", .follow_marks = true});
  Universe universe(
      start, rule, 1,
      {.engine = one_of<std::string>({"auto", "quick"}), .follow_marks = between(0, 1) == 0});
  std::vector<std::pair<Pattern, Pattern>> seen;
  for (int step = 0; step < 3; ++step) {
    const int generations = between(0, 3);
    const std::vector<Cell> edit = step == 1 ? cells_near(-3, 3) : std::vector<Cell>{};
    const int state = between(0, 6);
    for (Universe* each : {&reference, &universe}) {
      if (!edit.empty()) each->set_states(edit, state);
      each->advance(generations);
    }
    RC_ASSERT(universe.hash() == reference.pattern().live().hash());
    RC_ASSERT(static_cast<bool>(universe.population() == reference.pattern().population()));
    seen.emplace_back(universe.pattern(), reference.pattern());
  }
  // The latest first, which makes the replay start again.
  for (auto pair = seen.rbegin(); pair != seen.rend(); ++pair) {
    RC_ASSERT(pair->first.same_states(pair->second));
  }
}

TEST(Marks, CostNothingUntilTheyAreLookedAt) {
  Universe universe(named("gosper-gun"), Rule::parse("LifeHistory"), 0, {.engine = "hash"});
  Universe plain(named("gosper-gun"), Rule(), 0, {.engine = "hash"});
  for (Universe* each : {&universe, &plain}) each->advance(BigInt(1) << 100);
  EXPECT_EQ(universe.engine(), "hash");
  EXPECT_EQ(universe.pattern().translated(1, 2), plain.pattern().translated(1, 2));
}

TEST(Marks, OutliveTheirUniverse) {
  Pattern later;
  {
    Universe universe(named("glider"), Rule::parse("LifeHistory"));
    universe.advance(4);
    later = universe.pattern().translated(-1, -1);
  }
  EXPECT_EQ(later.in_state(1), named("glider"));
  EXPECT_EQ(later.state_counts(), (std::vector<BigInt>{0, 5, 6}));
}

TEST(Marks, AWallKillsWhicheverEngineIsAskedFor) {
  const Pattern start = named("block").painted(Pattern::from_cells(std::vector<Cell>{{-1, -1}}), 6);
  Universe universe(start, Rule::parse("LifeHistory"), 0, {.engine = "hash"});
  universe.advance(1);
  EXPECT_EQ(universe.population(), 3);
  EXPECT_EQ(universe.pattern().state(0, 0), 2);
}

}  // namespace
}  // namespace swarlife
