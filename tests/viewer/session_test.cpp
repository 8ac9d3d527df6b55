#include "viewer/session.hpp"

#include "viewer/player.hpp"
#include "viewer/sessions.hpp"

namespace swarlife::viewer {
namespace {

TEST(Session, GoesToAnyGenerationInAnyOrder) {
  EXPECT_TRUE(rc::check([] {
    const Moment start =
        moment_of("r-pentomino", one_of<std::string>({"B3/S23", "B03/S23:T20,20"}));
    Session session(start, {.threads = 1});
    for (int jumps = between(1, 6); jumps > 0; --jumps) {
      int generation = between(0, 60);
      session.go_to(generation);
      if (between(0, 1) == 0) {
        finished(session);
        session.step_back();
        generation = std::max(generation - 1, 0);
      }
      const Moment shown = finished(session);
      RC_ASSERT(shown.generation == generation);
      RC_ASSERT(shown.pattern == after(start.document(), generation));
    }
  }));
}

TEST(Session, KeepsEditsOnTheWayBackAndUndoesPassingThem) {
  Session session(moment_of("glider"), {});
  session.go_to(8);
  finished(session);
  session.draw(100, 100, placed("block", 0, 0).cells(), 1);
  session.go_to(20);
  finished(session);
  session.go_to(12);
  EXPECT_EQ(finished(session).pattern.population(), 9);
  session.reset();
  EXPECT_EQ(finished(session).pattern, placed("glider", 0, 0));
  session.undo();
  EXPECT_EQ(finished(session).generation, 12);
  EXPECT_EQ(finished(session).pattern.population(), 9);
  session.undo();
  EXPECT_EQ(finished(session).pattern, placed("glider", 2, 2));
  EXPECT_FALSE(session.status().can_undo);
  session.redo();
  EXPECT_EQ(finished(session).pattern.population(), 9);
}

TEST(Session, UndoesLoadsAndRulesButNotStrokesThatChangeNothing) {
  Session session(moment_of("acorn"), {});
  session.draw(0, 0, std::vector<Cell>{{50, 50}}, 0);
  EXPECT_FALSE(session.status().can_undo);
  session.set_rule(Rule::parse("B3/S23:P6,6"));
  EXPECT_EQ(session.take_notices().back(), "Cells outside the grid were dropped: 1");
  session.load(moment_of("block"));
  session.undo();
  EXPECT_EQ(finished(session).rule.text(), "B3/S23:P6,6");
  session.undo();
  EXPECT_EQ(finished(session).pattern, placed("acorn", 0, 0));
}

TEST(Session, DoublesItsStepAndHalvesItOnTheWayBack) {
  Session session(moment_of("glider"), {});
  session.set_speed(doubling_speed);
  for (int i = 0; i < 5; ++i) session.step();
  EXPECT_EQ(finished(session).generation, 31);
  session.step_back();
  EXPECT_EQ(finished(session).generation, 15);
  session.play();
  session.work({});
  session.work({});
  session.pause();
  EXPECT_EQ(finished(session).generation, 63);
}

TEST(Session, ReportsAFailedRunAndKeepsItsCells) {
  const Moment start = moment_of("o!", "B1/S012345678");
  Session session(start, {.engine = "quick", .threads = 1, .memory = 1 << 20});
  session.go_to(1'000'000);
  const Moment shown = finished(session);
  EXPECT_NE(session.status().failure.find("memory"), std::string::npos);
  EXPECT_GT(shown.generation, 0);
  EXPECT_EQ(shown.pattern, after(start.document(), shown.generation));
}

TEST(Session, OverlayTellsSleepingRegionsFromActiveOnes) {
  const BigInt far = BigInt(1) << 100;
  const Pattern both = placed("block", 0, 0) | placed("pulsar", 1000, 0);
  Session session(Moment::of({both.translated(far, 0)}, ""), {});
  session.set_overlay(true);
  for (const int generation : {0, 1, 2, 3, 4, 5, 6, 99, 98, 3, 0}) {
    session.go_to(generation);
    finished(session);
    const Raster row = session.status().snapshot->draw({far, 0, 0, 1003, 1});
    EXPECT_EQ(row.at(0, 0), 2 << 6 | full_shade) << generation;
    EXPECT_EQ(row.at(500, 0), 0);
    EXPECT_EQ(row.at(1002, 0) >> 6, 3) << generation;
  }
}

TEST(Session, StaysWhereItWasIfTheWayBackIsGivenUp) {
  const Moment start = moment_of("r-pentomino");
  Session session(start, {.threads = 1});
  session.go_to(500);
  finished(session);
  session.step_back();
  session.work([](const Progress& progress) { return progress.generation < 100; });
  EXPECT_EQ(session.status().target, 499);
  session.pause();
  EXPECT_EQ(finished(session).generation, 500);
  session.go_by(1);
  EXPECT_EQ(finished(session).pattern, after(start.document(), 501));
}

TEST(Session, RecordsTruePopulationsOrAGap) {
  using Sample = PopulationRecord::Sample;
  Session session(moment_of("r-pentomino"), {.threads = 1});
  const auto peak = [&] {
    return std::ranges::max(finished(session).record->samples(), {}, &Sample::population);
  };
  const auto gaps = [&] {
    return std::ranges::count_if(finished(session).record->samples(), &Sample::follows_gap);
  };
  session.set_speed(4);
  session.play();
  for (int frame = 0; frame < 200; ++frame) session.work({});
  session.pause();
  EXPECT_EQ(peak().population, 319);
  EXPECT_EQ(peak().generation, 821);
  EXPECT_LT(finished(session).record->samples().size(), 600);
  session.go_to(820);
  EXPECT_LT(peak().population, 319);
  EXPECT_EQ(gaps(), 0);
  session.go_to(1'000'000);
  EXPECT_GE(gaps(), 1);
  EXPECT_EQ(peak().population, 319);
}

TEST(Timeline, StaysWithinItsBudget) {
  Moment moment = moment_of("block");
  const auto budget = static_cast<std::uint64_t>(10 * storage_bytes(moment.pattern));
  Timeline timeline(moment, budget);
  for (moment.generation = 1; moment.generation <= 1000; ++moment.generation)
    timeline.advance(moment);
  int kept = 1;
  for (; timeline.present().generation > 0; ++kept)
    timeline.rewind(timeline.present().generation - 1);
  EXPECT_LE(kept, 10);
  EXPECT_GE(kept, 5);
  moment.generation = 0;
  for (int i = 0; i < 50; ++i) timeline.edit(moment);
  int undone = 0;
  for (; timeline.can_undo(); ++undone) timeline.undo();
  EXPECT_EQ(undone, 10);
}

TEST(Player, ACommandInterruptsAStepThatWouldNeverEnd) {
  const Document soup{Pattern::soup(128, 128).translated(-64, -64), Rule::parse("B2/S:T128,128")};
  Player player(Moment::of(soup, ""), {});
  player.call([](Session& session) { session.go_to(BigInt(1) << 60); });
  Player::Update update = player.update();
  while (!update.busy || update.busy->generation == 0)
    update = player.update(update.version, std::chrono::seconds(1));
  EXPECT_THROW(player.call([](Session& session) { session.go_to(-1); }), Error);
  player.call(&Session::pause);
  update = player.update();
  EXPECT_FALSE(update.busy);
  EXPECT_GT(update.status.snapshot->moment.generation, 0);
}

}  // namespace
}  // namespace swarlife::viewer
