#include "swarlife/identify.hpp"

#include <fmt/core.h>

#include "analysis/forecast.hpp"
#include "support/numbers.hpp"
#include "swarlife/apgcode.hpp"
#include "swarlife/search.hpp"
#include "viewer/patterns.hpp"

namespace swarlife {
namespace {

using Kind = Identity::Kind;

/// The kind, the generation, the population, the period and the apgcode.
std::string verdict(const Document& document, std::int64_t limit = 100'000) {
  const Identity found = identify(document, {limit});
  return fmt::format("{} g{} n{} p{} {}", name_of(found.kind), found.generation.get_str(),
                     found.population.get_str(), found.motion.period.get_str(),
                     found.apgcode.empty() ? "-" : found.apgcode);
}

TEST(Identify, KnowsTheClassics) {
  EXPECT_EQ(verdict({}), "empty g0 n0 p1 xs0_0");
  EXPECT_EQ(verdict(document_of("block")), "still-life g0 n4 p1 xs4_33");
  EXPECT_EQ(verdict(document_of("glider")), "spaceship g0 n5 p4 xq4_153");
  EXPECT_EQ(verdict(document_of("lwss")), "spaceship g0 n9 p4 xq4_6frc");
  EXPECT_EQ(verdict(document_of("pentadecathlon")), "oscillator g0 n12 p15 xp15_4r4z4r4");
  EXPECT_EQ(verdict(document_of("diehard")), "dies g130 n0 p1 -");
  EXPECT_EQ(verdict(document_of("r-pentomino")), "settles g1103 n116 p4 -");
  EXPECT_EQ(verdict(document_of("acorn"), 6000), "settles g5206 n633 p4 -");
  EXPECT_EQ(identify(document_of("acorn")).escaping, 13);
  EXPECT_EQ(verdict(document_of("#CXRLE Gen=100\nx = 2, y = 2\n2o$o!")), "settles g101 n4 p1 -");
}

TEST(Identify, GivesUpAtTheLimitOrWhenAsked) {
  EXPECT_EQ(identify(document_of("r-pentomino"), {1000}).kind, Kind::unresolved);
  EXPECT_EQ(identify(document_of("pentadecathlon"), {14}).kind, Kind::unresolved);
  const Identity stopped =
      identify(document_of("acorn"), {.hook = [](const Progress&) { return false; }});
  EXPECT_EQ(stopped.kind, Kind::unresolved);
  EXPECT_EQ(identify(document_of("pentadecathlon"), {15}).kind, Kind::oscillator);
  EXPECT_EQ(identify(document_of("acorn"), {.seconds = 0}).kind, Kind::unresolved);
  EXPECT_THROW(identify(document_of("acorn"), {0}), Error);
}

TEST(Identify, LeavesAnExplosionSoon) {
  for (const char* rule : {"B2/S", "234/3/5"}) {
    const Identity found = identify({Pattern::soup(16, 16, 0.5, 1), Rule::parse(rule)});
    EXPECT_EQ(found.growth.value().order, Growth::Order::quadratic) << rule;
    EXPECT_LT(found.population, 500'000) << rule;
  }
}

TEST(Identify, KnowsASlowShipOfARulesOwn) {
  const Rule rule = Rule::parse("237/358/6");
  const Identity found = identify({hashsoup("f29", "C1", rule), rule}, {.limit = 300'000});
  EXPECT_EQ(found.lifespan, 27);
  EXPECT_EQ(found.objects, (ObjectCounts{{"xq44_6b6", 1}, {"xs4_33", 2}}));
}

TEST(Identify, SeesACollisionThatIsFarAhead) {
  const Pattern glider = placed("glider", 0, 0);
  const Document hit = together({glider, placed("block", 5000, 5000)});
  const Identity early = identify(hit, {1000});
  EXPECT_EQ(early.kind, Kind::unresolved);
  EXPECT_NEAR(early.quiet_until.value_or(0).get_d(), 20'000, 50);
  EXPECT_NEAR(identify(hit).generation.get_d(), 20'000, 300);
  EXPECT_EQ(verdict(together({glider, placed("block", 5000, 4900)}), 1000), "settles g0 n9 p4 -");
  EXPECT_EQ(verdict(together({glider, placed("block", -50, -50)}), 1000), "settles g0 n9 p4 -");
  // The faster ship overtakes the glider's path just as the glider gets there.
  EXPECT_TRUE(identify(together({glider, placed("lwss", -4000, 4000)}), {1000}).quiet_until);
}

TEST(Identify, FindsAPeriodBeyondTheLimitFromTheParts) {
  const Pattern figure_eight = placed("3o$3o$3o$3b3o$3b3o$3b3o!", 40, 0);
  const Pattern tumbler = placed("bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!", 0, 40);
  const Document all = together({placed("pentadecathlon", 0, 0), figure_eight, tumbler});
  const Identity found = identify(all, {400});
  EXPECT_EQ(found.kind, Kind::oscillator);
  EXPECT_EQ(found.motion.period, 840);
}

TEST(Identify, MindsTheGrid) {
  EXPECT_EQ(verdict(document_of("glider", "B3/S23:T20,30")), "spaceship g0 n5 p4 xq4_153");
  EXPECT_EQ(verdict(document_of("glider", "B3/S23:K8,8")), "oscillator g0 n5 p64 -");
  EXPECT_EQ(verdict(document_of("glider", "B3/S23:P8,8")), "settles g11 n4 p1 -");
  EXPECT_EQ(verdict(document_of("lwss", "B3/S23:P0,20")), "spaceship g0 n9 p4 xq4_6frc");
  // Stripes that swap places have no direction, so they are no spaceship.
  EXPECT_EQ(verdict(document_of("x = 4, y = 4\n2o$2o$2o$2o!", "B3/S:T4,4")),
            "oscillator g0 n8 p2 -");
  for (const char* rule : {"B3/S23:T12,12", "B3/S23:T12+5,12", "B3/S23:T12,12-2"}) {
    for (int start = 0; start < 48; ++start) {
      Document glider = document_of("glider", rule);
      glider.pattern = after(glider, start);
      EXPECT_EQ(identify(glider).motion, (Motion{4, 1, 1})) << rule << " from " << start;
    }
  }
}

TEST(Identify, MindsTheRule) {
  // Under the first rule every cell moves down, so a turned copy is another object.
  EXPECT_EQ(verdict(document_of("2o!", "MAPAAD//w")), "spaceship g0 n2 p1 xq1_11");
  EXPECT_EQ(verdict(document_of("o2bo$b2o!", "B2/S")), "spaceship g0 n4 p1 xq1_69");
  // Here every cell flips, so the stored cells never change but the period is 2.
  EXPECT_EQ(verdict(document_of("o!", "B012345678/S")), "oscillator g0 n1 p2 xp2_1");
}

TEST(Identify, GivesOneCodeForAllTurnsOfHexagons) {
  for (const char* cells : {"2o!", "o$o!", "o$bo!"}) {
    EXPECT_EQ(identify(document_of(cells, "B2/S34H")).apgcode, "xp2_3") << cells;
  }
}

TEST(Identify, KnowsALargeShipOnATorus) {
  std::vector<Pattern> gliders;
  for (int i = 0; i < 900; ++i)
    gliders.push_back(placed("glider", i % 30 * 8 - 125, i / 30 * 8 - 125));
  const Identity found = identify({together(gliders).pattern, Rule::parse("B3/S23:T250,250")});
  EXPECT_EQ(found.motion, (Motion{4, 1, 1}));
}

TEST(ApgcodeOf, IsThatOfIdentify) {
  for (const auto& [text, rule] : {std::pair{"glider", ""},
                                   {"pulsar", ""},
                                   {"acorn", ""},
                                   {"gosper-gun", ""},
                                   {"b!", ""},
                                   {"glider", "B3/S23:T9,9"},
                                   {"o!", "B012345678/S"},
                                   {"2A$2B!", "/2/3"},
                                   {"glider", "LifeHistory"}}) {
    const Document document = document_of(text, rule);
    EXPECT_EQ(apgcode_of(document), identify(document).apgcode) << text << " " << rule;
  }
}

// Naming an engine leaves the plots out.
TEST(Identify, AnswersTheSameInAPlotAndOnTheEngines) {
  for (const char* text :
       {"B3/S23", "B36/S23", "B2/S34H", "B2-a/S12", "B013468/S02", "23/3/3", "23/36/6"}) {
    const Rule rule = Rule::parse(text);
    Identifier plots({.limit = 2000, .universe = {.threads = 1}});
    Identifier engines(
        {.universe = {.engine = rule.states() == 2 ? "quick" : "hash", .threads = 1}});
    for (int seed = 0; seed < 40; ++seed) {
      const Document soup{Pattern::soup(3 + seed % 9, 7, 0.5, seed), rule};
      const Identity found = plots.identify(soup);
      if (!found.lifespan) continue;
      const Identity expected = engines.identify(soup);
      EXPECT_EQ(to_json(found), to_json(expected)) << text << " " << seed;
      EXPECT_EQ(found.ash, expected.ash);
    }
  }
}

TEST(Identify, NamesSpeedsInLowestTerms) {
  EXPECT_EQ(speed_text({4, -1, 1}), "c/4 diagonal");
  EXPECT_EQ(speed_text({4, 2, 0}), "c/2 orthogonal");
  EXPECT_EQ(speed_text({5, 0, -2}), "2c/5 orthogonal");
  EXPECT_EQ(speed_text({270, 0, 102}), "17c/45 orthogonal");
  EXPECT_EQ(speed_text({6, -1, -2}), "(2,1)c/6");
  EXPECT_EQ(speed_text({1, 1, 0}), "c orthogonal");
}

TEST(Identify, CountsTheLifespanByCells) {
  const Identity beehive = identify(document_of("3o$3o!"));
  EXPECT_EQ(beehive.kind, Kind::settles);
  EXPECT_EQ(beehive.generation, 0);
  EXPECT_EQ(beehive.lifespan, 1);
  EXPECT_EQ(beehive.objects, (ObjectCounts{{"xs6_696", 1}}));
  EXPECT_EQ(identify(document_of("3o$3o!", "B3/S23:T9,9")).lifespan, 1);
  EXPECT_EQ(identify(document_of("diehard")).lifespan, 130);
}

TEST(Identify, ListsTheAshOfTheRPentomino) {
  const Document document = document_of("r-pentomino");
  const Identity found = identify(document);
  EXPECT_EQ(found.objects, (ObjectCounts{{"xs4_33", 8},
                                         {"xq4_153", 6},
                                         {"xs6_696", 4},
                                         {"xp2_7", 4},
                                         {"xs6_356", 1},
                                         {"xs7_2596", 1},
                                         {"xs5_253", 1}}));
  EXPECT_EQ(found.ash_period, 2);
  EXPECT_EQ(found.ash, after(document, 1103));
  EXPECT_EQ(found.escaping_ships.population(), 30);
  EXPECT_EQ(found.placed_objects.size(), 25);
}

TEST(Identify, AnswersTheSameAnywhere) {
  const BigInt far = (BigInt(1) << 70) + 3;
  for (const char* name : {"r-pentomino", "gosper-gun", "lwss"}) {
    Document document = document_of(name);
    Identity near = identify(document);
    document.pattern = document.pattern.translated(far, -far);
    const Identity moved = identify(document);
    for (PlacedObject& object : near.placed_objects) object.box = translated(object.box, far, -far);
    EXPECT_EQ(to_json(moved), to_json(near));
    EXPECT_EQ(moved.ash, near.ash.translated(far, -far));
  }
}

TEST(Identify, CountsObjectsAcrossTheSeamOfATorus) {
  for (const char* rule : {"B3/S23:T12,12", "B3/S23:T12+5,12", "B3/S23:T12,12-2", "B3/S23:T0,9"}) {
    Document glider = document_of("glider", rule);
    for (int start = 0; start < 48; ++start, glider.pattern = after(glider, 1)) {
      EXPECT_EQ(identify(glider).objects, (ObjectCounts{{"xq4_153", 1}})) << rule << " " << start;
    }
  }
  EXPECT_EQ(identify(document_of("glider", "B3/S23:P8,8")).objects, (ObjectCounts{{"xs4_33", 1}}));
  EXPECT_EQ(identify(document_of("x = 4, y = 3\n4o2$4o!", "B3/S23:T4,4")).objects, std::nullopt);
}

/// Checks a claim by running on for long after it.
void check_populations(const Document& document, const Identity& claim) {
  const std::int64_t period = claim.motion.period.get_si();
  const std::int64_t settled = BigInt(claim.generation - document.generation).get_si();
  Universe universe(document.pattern, document.rule, document.generation, {.threads = 1});
  std::vector<BigInt> populations;
  for (std::int64_t time = 0; time <= settled + 2 * period + 500; ++time) {
    populations.push_back(universe.population());
    universe.advance(1);
  }
  RC_ASSERT(populations[settled] == claim.population);
  for (std::size_t time = settled; time + period < populations.size(); ++time) {
    if (populations[time] != populations[time + period])
      RC_FAIL("changes at " + std::to_string(time));
  }
  if (settled > 0) RC_ASSERT(populations[settled - 1] != populations[settled - 1 + period]);
  if (claim.repeats() && !is_bounded(document.rule.grid())) {
    RC_ASSERT(after(document, period) ==
              document.pattern.translated(claim.motion.dx, claim.motion.dy));
  }
}

/// The objects of the ash, each run alone from the lifespan on, which may be backwards.
Pattern run_apart(const Document& document, const Identity& claim, std::int64_t generations) {
  Separator separator(document.rule);
  const int parity = is_odd(*claim.lifespan) ? 1 : 0;
  const std::int64_t period = claim.motion.period.get_si();
  // The ships may still be close to the ash, so take the objects once they have left.
  const std::int64_t lead = 600 * period;
  const Document later{after({claim.ash, document.rule, parity}, lead), document.rule};
  const Ash ash = separator.separate(rows_of(later.pattern), parity, period, period);
  RC_ASSERT(ash.restless.empty());
  RC_ASSERT(counts_of(ash.objects) == claim.objects);
  Pattern all;
  for (const PlacedShape& object : ash.objects) {
    const Shape& shape = *object.shape;
    const std::int64_t turns = floor_div(generations - lead, shape.period);
    const Pattern own = after({shape.cells.pattern(), document.rule, parity},
                              floor_mod(generations - lead, shape.period));
    all = all | own.translated(object.corner.x + turns * shape.move.x,
                               object.corner.y + turns * shape.move.y);
  }
  return all;
}

void check_objects(const Document& document, const Identity& claim) {
  const BigInt lifespan = *claim.lifespan - document.generation;
  RC_ASSERT(claim.ash == after(document, lifespan));
  if (is_bounded(document.rule.grid()) || claim.motion.period > 100) return;
  for (const int generations : {0, between(1, 40), between(41, 3000)}) {
    RC_ASSERT(run_apart(document, claim, generations) == after(document, lifespan + generations));
  }
  if (lifespan > 0) RC_ASSERT(run_apart(document, claim, -1) != after(document, lifespan - 1));
}

TEST(Identify, ClaimsAboutSoupsHoldWhenTheyAreRunOn) {
  int tried = 0;
  int resolved = 0;
  EXPECT_TRUE(rc::check([&] {
    const std::string rule =
        one_of<std::string>({"B3/S23", "B3/S23", "B36/S23", "B368/S245", "B3678/S34678", "B2/S34H",
                             "B3/S2-i34q", "B2-a/S12", "B0123478/S01234678", "B017/S1"}) +
        (between(0, 3) == 0 ? any_finite_grid({6, 10, 16}) : "");
    const Pattern soup = Pattern::soup(between(2, 8), between(2, 8), 0.5, between(0, 1 << 30));
    const Document document{soup, Rule::parse(rule), between(0, 1)};
    const Identity claim = identify(document, {.limit = 600, .universe = {.threads = 1}});
    ++tried;
    if (claim.kind == Kind::unresolved) return;
    ++resolved;
    check_populations(document, claim);
    check_objects(document, claim);
  }));
  EXPECT_GT(2 * resolved, tried);
}

}  // namespace
}  // namespace swarlife
