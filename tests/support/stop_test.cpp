#include "support/stop.hpp"

#include <gtest/gtest.h>

#include "os/team.hpp"
#include "swarlife/picture.hpp"
#include "swarlife/swarlife.hpp"

namespace swarlife {
namespace {

/// Whether the work ends in Stopped under a scope that has already said no.
template <class Work>
bool is_stopped_in(const Work& work) {
  StopScope scope([] { return false; });
  while (!scope.is_stopped()) continue;
  try {
    work();
  } catch (const Stopped&) {
    return true;
  }
  return false;
}

TEST(StopScope, ReachesEveryKindOfLongCall) {
  const Pattern soup = Pattern::soup(2000, 2000);
  const Pattern tree = as_tree(soup);
  EXPECT_TRUE(is_stopped_in([&] { return soup.population(); }));
  EXPECT_TRUE(is_stopped_in([&] { return tree | tree.translated(3, 5); }));
  EXPECT_TRUE(is_stopped_in([&] { return tree.cells(); }));
  EXPECT_TRUE(is_stopped_in([&] { return write_text({tree}); }));
  EXPECT_TRUE(is_stopped_in([&] { return draw([](std::string_view) {}, {tree}); }));
  EXPECT_EQ(soup.population(), tree.population());
}

TEST(StopScope, LeavesAUniverseAtACompleteGeneration) {
  const Pattern glider = read_text("glider").pattern;
  Universe universe(glider, {}, 0, {.engine = "quick"});
  int questions = 0;
  {
    const StopScope outer([&] { return ++questions < 2; });
    const StopScope inner([] { return true; });
    EXPECT_THROW(universe.advance(BigInt(1) << 50), Stopped);
  }
  EXPECT_EQ(questions, 2);
  universe.advance(4 - universe.generation() % 4);
  EXPECT_EQ(universe.pattern(),
            glider.translated(universe.generation() / 4, universe.generation() / 4));
}

TEST(StopScope, StopsTheWorkingOutOfMarksWhichCanThenGoOn) {
  const Pattern start = Pattern::soup(64, 64);
  const Rule rule = Rule::parse("B34/S34History:T200,200");
  Universe lazy(start, rule);
  Universe eager(start, rule, 0, {.follow_marks = true});
  for (Universe* each : {&lazy, &eager}) each->advance(300);
  const Pattern marked = lazy.pattern();
  EXPECT_TRUE(is_stopped_in([&] { return marked.state_counts(); }));
  EXPECT_TRUE(marked.same_states(eager.pattern()));
}

TEST(StopScope, HoldsForATeamWhoseCallerOnlyWaits) {
  Team team;
  const StopScope scope([] { return false; });
  const auto job = [](unsigned member) {
    while (member != 0) stop_point();
  };
  EXPECT_THROW(team.run(2, job), Stopped);
}

}  // namespace
}  // namespace swarlife
