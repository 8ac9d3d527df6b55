// The library's other ways in: batches, claimed periods, and rules with more states.

#include <thread>

#include "analysis/ordered_work.hpp"
#include "swarlife/identify.hpp"
#include "viewer/patterns.hpp"

namespace swarlife {
namespace {

std::vector<Document> mixed_soups(int count) {
  const std::vector<std::string> rules{"B3/S23", "B3/S23", "B36/S23", "B3/S23:T12,12", "B017/S1"};
  std::vector<Document> soups;
  soups.reserve(count);
  for (int seed = 0; seed < count; ++seed) {
    soups.push_back({Pattern::soup(5, 5, 0.5, seed), Rule::parse(rules[seed % rules.size()])});
  }
  return soups;
}

TEST(Batch, GivesWhatEachPatternGivesAlone) {
  const std::vector<Document> soups = mixed_soups(30);
  const IdentifyOptions options{.limit = 200};
  const std::vector<BatchResult> results = identify_all(soups, options);
  ASSERT_EQ(results.size(), soups.size());
  for (std::size_t i = 0; i < soups.size(); ++i) {
    EXPECT_EQ(to_json(results[i].identity), to_json(identify(soups[i], options)));
  }
}

TEST(Batch, EndsWhenTheHookOrACallbackSaysSo) {
  const auto endless = []() -> DocumentReader { return [] { return document_of("block"); }; };
  const auto ignore = [](const BatchResult&) {};
  EXPECT_FALSE(identify_each(endless, ignore, {.hook = [](const Progress&) { return false; }}));
  EXPECT_THROW(identify_each(endless, [](const BatchResult&) { throw Error("full"); }), Error);
  EXPECT_THROW(identify_each(endless, ignore,
                             {.hook = [](const Progress&) -> bool { throw Error("stop"); }}),
               Error);
}

TEST(PeriodCheck, GivesTheDisplacementAndTheLeastPeriod) {
  using Verdict = PeriodCheck::Verdict;
  const BigInt turns = BigInt(1) << 200;
  const PeriodCheck glider = check_period(document_of("glider"), 4 * turns);
  EXPECT_EQ(glider.verdict, Verdict::holds);
  EXPECT_EQ(glider.motion, (Motion{4 * turns, turns, turns}));
  EXPECT_EQ(glider.least, (Motion{4, 1, 1}));
  EXPECT_EQ(check_period(document_of("glider"), 4 * turns + 2).verdict, Verdict::fails);
  EXPECT_EQ(check_period(document_of("gosper-gun"), 30).verdict, Verdict::fails);
  EXPECT_EQ(check_period(document_of("glider", "B3/S23:T8,8"), 64).least, (Motion{4, 1, 1}));
  EXPECT_EQ(check_period(document_of("block"), 1).least, Motion{});
  EXPECT_THROW(check_period(document_of("block"), 0), Error);
}

TEST(MoreStates, HaveAKindAndAPeriod) {
  const Identity photon = identify(document_of("x = 2, y = 2, rule = /2/3\n2A$2B!"));
  EXPECT_EQ(photon.kind, Identity::Kind::spaceship);
  EXPECT_EQ(photon.motion, (Motion{1, 0, -1}));
  EXPECT_EQ(photon.apgcode, "xq1_03_3");
  // The cell stays where it is, but fades: it must not pass for a still life.
  for (const std::string grid : {"", ":T8,8"}) {
    EXPECT_EQ(identify(document_of("x = 1, y = 1, rule = /3/9" + grid + "\nA!")).lifespan, 8);
  }
}

TEST(MoreStates, HaveObjectsThatFlyApart) {
  const Identity found = identify(document_of("x = 8, y = 2, rule = /2/3\nAB4.BA$AB4.BA!"));
  EXPECT_EQ(found.escaping, 2);
  EXPECT_EQ(found.objects, (ObjectCounts{{"xq1_03_3", 2}}));
}

TEST(MoreStates, HaveCodesThatAreReadBack) {
  for (const auto& [text, rule] :
       {std::pair{"AB$AB!", "/2/3"}, {"ABCD$ABCD!", "/2/5"}, {".AB$C2.C$.2C!", "WireWorld"}}) {
    const Identity found = identify(document_of(text, rule));
    ASSERT_TRUE(found.repeats()) << rule;
    EXPECT_EQ(identify(document_of(found.apgcode, rule)).apgcode, found.apgcode);
  }
  // Of the three dying states, the first counts 2 and the last 0.
  EXPECT_EQ(identify(document_of("ABCD$ABCD!", "/2/5")).apgcode, "xq1_11_ee_44_22");
  EXPECT_THROW(document_of("xq1_03_3"), Error);
  EXPECT_THROW(document_of("xq1_03_3_3", "/2/3"), Error);
}

TEST(MoreStates, HaveGunsAndPuffers) {
  const Document gun = document_of("3A$2A$2.A$.2A!", "345/2/4");
  const Identity fixed = identify(gun);
  EXPECT_EQ(fixed.kind, Identity::Kind::gun);
  EXPECT_TRUE(fixed.proven);
  EXPECT_EQ(fixed.motion, (Motion{4, 0, 0}));
  EXPECT_EQ(fixed.emits, (ObjectCounts{{"xq1_11_66_22", 1}}));
  EXPECT_EQ(after(gun, 504).population() - after(gun, 500).population(), 6);

  const Document rake = document_of("2A$.A$A$.3A!", "/2/3");
  const Identity moving = identify(rake);
  EXPECT_EQ(moving.kind, Identity::Kind::puffer);
  EXPECT_TRUE(moving.proven);
  EXPECT_EQ(moving.motion, (Motion{6, 0, -6}));
  EXPECT_EQ(moving.emits, (ObjectCounts{{"xq1_114_228", 1}}));
  EXPECT_EQ(after(rake, 506).population() - after(rake, 500).population(), 6);
}

TEST(MoreStates, MarksDoNotCountButWallsDo) {
  const std::string glider = "x = 30, y = 30, rule = LifeHistory\n.A$2.C$3A20$";
  EXPECT_EQ(identify(document_of(glider + "21.B!")).apgcode, "xq4_153");
  EXPECT_NE(identify(document_of(glider + "15.14F!"), {.limit = 500}).kind,
            Identity::Kind::spaceship);
}

TEST(OrderedWork, HandsOnEveryResultInOrderHoweverFewMayWait) {
  constexpr int jobs = 3000;
  for (const auto& [threads, waiting, fetched] :
       {std::tuple(1U, 1, 1), {3, 1, 1}, {3, 5, 6}, {4, 64, 8}}) {
    int given = 0;
    int taken = 0;
    OrderedWork<int, int>(waiting, fetched)
        .run(
            threads, [&] { return given < jobs ? std::optional(given++) : std::nullopt; },
            [](unsigned /*thread*/, int job) { return -job; },
            [&](int result) { EXPECT_EQ(result, -taken++); });
    EXPECT_EQ(taken, jobs);
  }
}

TEST(OrderedWork, FinishesAJobWhileTheNextWaitsForItsResult) {
  int given = 0;
  std::atomic<int> taken = 0;
  const auto next = [&] {
    while (taken < given) std::this_thread::yield();
    return given < 50 ? std::optional(given++) : std::nullopt;
  };
  OrderedWork<int, int>(16, 4).run(
      2, next, [](unsigned /*thread*/, int job) { return job; }, [&](int /*result*/) { ++taken; });
  EXPECT_EQ(taken, 50);
}

}  // namespace
}  // namespace swarlife
