#include "swarlife/search.hpp"

#include <gmock/gmock.h>

#include "error_of.hpp"
#include "swarlife/identify.hpp"
#include "swarlife/stop.hpp"

namespace swarlife {
namespace {

using testing::HasSubstr;

ObjectCounts counts_in(const Census& census) {
  ObjectCounts counts;
  for (const auto& [code, entry] : census.objects) {
    counts[code] = static_cast<std::int64_t>(entry.count);
  }
  return counts;
}

/// identify runs each soup on the ordinary engines, with no plots or records.
void expect_like_identify(SearchOptions options) {
  const bool is_like_life = options.rule.states() == 2 && options.rule.range() == 1;
  Identifier identifier({.limit = 1'000'000,
                         .with_cells = false,
                         .universe = {.engine = is_like_life ? "quick" : "patch", .threads = 1}});
  ObjectCounts counts;
  std::vector<std::uint64_t> lifespans;
  for (std::uint64_t i = 0; i < *options.soups; ++i) {
    const SoupId soup{options.seed, options.first + i};
    const Identity identity =
        identifier.identify({hashsoup(soup.text(), options.symmetry, options.rule), options.rule});
    ASSERT_TRUE(identity.objects) << soup.text();
    for (const auto& [code, count] : *identity.objects) counts[code] += count;
    lifespans.push_back(identity.generation.get_ui());
  }
  options.threads = 1;
  const Census census = search(options);
  EXPECT_EQ(counts_in(census), counts) << options.rule.text() << " " << options.symmetry;
  std::ranges::sort(lifespans, std::greater{});
  ASSERT_EQ(census.longest_lived.size(), std::min<std::size_t>(lifespans.size(), 10));
  for (std::size_t i = 0; i < census.longest_lived.size(); ++i) {
    EXPECT_EQ(census.longest_lived[i].lifespan, lifespans[i]);
  }
}

// The lifespans and the final population are bgolly's.
TEST(Search, NamesSoupsThatLeaveNothingOrVeryMuch) {
  const auto census_of = [](std::uint64_t soup, const std::string& symmetry) {
    return search({.seed = "a", .soups = 1, .first = soup, .symmetry = symmetry, .threads = 1});
  };
  const Census messless = census_of(19'742, "C4_1");
  EXPECT_EQ(counts_in(messless), (ObjectCounts{{"messless_5h", 1}}));
  EXPECT_EQ(messless.longest_lived.at(0).lifespan, 520);
  EXPECT_EQ(counts_in(census_of(6234, "C4_1"))["megasized_45h"], 1);
  // Its gliders fly side by side in the plot until they reach its fence.
  EXPECT_EQ(census_of(129'071, "D8_4").longest_lived.at(0).lifespan, 353);
}

TEST(Search, CountsWhatIdentifyDoes) {
  expect_like_identify({.seed = "test", .soups = 100});
  for (const char* symmetry : {"D8_1", "C2_4", "D2_x", "1x256"}) {
    expect_like_identify({.seed = "test", .soups = 12, .symmetry = symmetry});
  }
}

TEST(Search, CountsWhatIdentifyDoesInOtherRules) {
  // HighLife; two rules with ships of their own; one whose background flashes; hexagons;
  // Generations of one, two and four bits; Larger than Life; a torus; and a rule table.
  for (const char* rule :
       {"B36/S23", "B3/S2-i34q", "B2-a/S12", "B013468/S02", "B2/S34H", "23/3/3", "23/3/5",
        "23/36/12", "R2,C0,M1,S8..12,B8..9,NM", "B3/S23:T20,20", "WireWorld"}) {
    expect_like_identify({.seed = "rules", .soups = 24, .rule = Rule::parse(rule)});
  }
}

TEST(Search, HasApgsearchsCountsForAThousandSoups) {
  const Census census = search({.seed = "test", .soups = 1000});
  EXPECT_EQ(census.total_objects(), 20'833);
  EXPECT_EQ(census.objects.size(), 25);
  EXPECT_EQ(census.objects.at("xs4_33").count, 6544);
  EXPECT_EQ(census.objects.at("xs4_33").samples.back().index, 11);
  EXPECT_EQ(census.objects.at("xs13_4a960ui").samples, (std::vector<SoupId>{{"test", 838}}));
}

TEST(Search, IsTheSameOnAnyThreadsInstructionSetOrSplit) {
  for (const char* rule : {"B3/S23", "B36/S23"}) {
    const SearchOptions whole{.seed = "same", .soups = 40, .rule = Rule::parse(rule), .threads = 1};
    const Census expected = search(whole);
    for (const std::string_view set : instruction_sets()) {
      SearchOptions options = whole;
      options.instruction_set = set;
      options.threads = 2;
      EXPECT_EQ(search(options), expected) << rule << " " << set;
    }
    SearchOptions part = whole;
    part.soups = 17;
    const Census first = search(part);
    part.first = 17;
    part.soups = 23;
    Census merged = search(part);
    merged.merge(first);
    EXPECT_EQ(merged, expected) << rule;
  }
}

// apgsearch 4.2 stops at a population of 275, 200 generations before a glider reaches a block.
TEST(Search, CountsALateCollision) {
  const Census census = search({.seed = "test", .soups = 1, .first = 6242});
  EXPECT_EQ(census.objects.at("xs6_696").count, 12);
  EXPECT_EQ(census.longest_lived.at(0).lifespan, 2079);
}

TEST(Search, ReportsAGrowingPatternAsItIsFound) {
  std::vector<std::string> finds;
  const Census census = search({.seed = "benchseed", .soups = 1, .first = 194'768},
                               [&](const SearchProgress& progress) {
                                 for (const auto& [code, soup] : progress.finds)
                                   finds.push_back(code);
                                 return true;
                               });
  EXPECT_THAT(finds, testing::ElementsAre("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"));
  EXPECT_EQ(census.unresolved.count, 0);
}

TEST(Search, StopsAtAPrefix) {
  Census seen;
  const Census census = search({.seed = "stop", .first = 5}, [&](const SearchProgress& progress) {
    if (progress.soups == 0) return true;
    seen = progress.census();
    return false;
  });
  ASSERT_GT(census.soups(), 0);
  EXPECT_GE(census.soups(), seen.soups());
  EXPECT_EQ(census, search({.seed = "stop", .soups = census.soups(), .first = 5}));
}

TEST(Search, PassesOnWhatTheHookThrows) {
  const auto hook = [](const SearchProgress& /*progress*/) -> bool { throw Error("mine"); };
  EXPECT_EQ(error_of([&] { search({.seed = "a"}, hook); }), "mine");
}

TEST(Search, RefusesWhatItCannotDo) {
  const auto refusal = [](const SearchOptions& options) {
    return error_of([&] { search(options); });
  };
  EXPECT_THAT(refusal({.rule = Rule::parse("B2/S")}), HasSubstr("soups explode in B2/S"));
  EXPECT_THAT(refusal({.rule = Rule::parse("B3/S23:T64,0")}), HasSubstr("finite grid"));
  EXPECT_THAT(refusal({.rule = Rule::parse("LifeHistory")}), HasSubstr("search B3/S23 instead"));
  for (const char* rule : {"/2/3", "234/3/5", "B34/S34", "B3/S12345", "R2,C0,M1,S1..9,B2..9,NM",
                           "W30", "2/23/8", "/23/20", "R1,C7,S2,B1-3,NW010101010"}) {
    EXPECT_THAT(refusal({.soups = 1, .rule = Rule::parse(rule)}), HasSubstr("soups explode"));
  }
  // Some of their trial soups make puffers, and Stains' grow for a while.
  for (const char* rule : {"0235678/3468/9", "B3678/S235678"}) {
    EXPECT_EQ(search({.soups = 0, .rule = Rule::parse(rule)}).soups(), 0) << rule;
  }
  EXPECT_THAT(refusal({.seed = "a\nb"}), HasSubstr("one line"));
  EXPECT_THAT(refusal({.soups = 2, .first = ~std::uint64_t{1}}), HasSubstr("2^64"));
  EXPECT_THROW(search({.memory = 1 << 20}), MemoryError);
}

Census census_of_own(const std::vector<Pattern>& patterns, const Rule& rule = {},
                     std::uint64_t memory = 0) {
  auto next = patterns.begin();
  return search({.rule = rule, .memory = memory, .patterns = [&] {
                   return next == patterns.end() ? std::nullopt : std::optional(*next++);
                 }});
}

Census census_of_own(const std::string& text, const std::string& rule = "B3/S23") {
  return census_of_own({read_text(text).pattern}, Rule::parse(rule));
}

TEST(OwnSoups, AreCountedAsTheSearchsOwn) {
  std::vector<Pattern> soups;
  for (int i = 0; i < 50; ++i)
    soups.push_back(hashsoup("own" + std::to_string(i)).translated(BigInt(i) << 70, 0));
  soups.emplace_back();
  const Census own = census_of_own(soups);
  EXPECT_EQ(counts_in(own), counts_in(search({.seed = "own", .soups = 50})));
  EXPECT_EQ(own.soups(), 51);
  EXPECT_EQ(read_census_text(write_census_text(own)), own);
}

TEST(Search, HandsOverWhatItHasWhenTheCensusOutgrowsMemory) {
  std::uint64_t saved = 0;
  const auto hook = [&](const SearchProgress& progress) {
    if (progress.has_failed) saved = progress.census().soups();
    return true;
  };
  // Every soup is a new still life, and its id is long.
  const SearchOptions options{
      .seed = std::string(8000, 'a'), .rule = Rule::parse("B/S012345678"), .memory = 64 << 20};
  EXPECT_THROW(search(options, hook), MemoryError);
  EXPECT_GT(saved, 0);
}

TEST(Search, EndsAtItsTimeLimitOrAStopScope) {
  EXPECT_EQ(search({.seed = "a", .seconds = 0}).ranges.size(), 1);
  const StopScope scope([] { return false; });
  EXPECT_THROW(search({.seed = "a", .rule = Rule::parse("B/S012345678")}), Stopped);
}

TEST(Search, HasApgsearchsCodesInOtherRules) {
  const auto commonest = [](const char* rule) {
    return search({.seed = "test", .soups = 100, .rule = Rule::parse(rule)}).codes_by_count().at(0);
  };
  EXPECT_EQ(commonest("B2/S34H"), "xp2_3");
  EXPECT_EQ(commonest("23/3/3"), "xs4_33");
  const Census flashing = search({.seed = "a",
                                  .soups = 1,
                                  .first = 8,
                                  .symmetry = "D2_+1",
                                  .rule = Rule::parse("B013468/S02")});
  EXPECT_TRUE(flashing.objects.contains("yl168_2_12_d5ee6ff01f981226255641e12c6513b3"));
}

TEST(LongSoups, WaitForShipsThatMeetFarAway) {
  const Pattern both =
      read_text("bo$2bo$3o!").pattern | read_text("2o$2o!").pattern.translated(9003, 9000);
  const Census census = census_of_own({both});
  EXPECT_EQ(census.unresolved.count, 0);
  EXPECT_TRUE(census.objects.contains("methuselah_36k") ||
              census.objects.contains("methuselah_35k"));
  EXPECT_FALSE(census.objects.contains("xq4_153"));
}

TEST(LongSoups, GiveTheBlockLayingSwitchEngineCataloguesCodeWithAnyMemory) {
  const Pattern engine = read_text("6bo$4bob2o$4bobo$4bo$2bo$obo!").pattern;
  const Census census = census_of_own({engine});
  EXPECT_EQ(census.objects.at("yl144_1_16_afb5f3db909e60548f086e22ee3353ac").count, 1);
  EXPECT_EQ(census, census_of_own({engine}, {}, 64 << 20));
}

TEST(LongSoups, KnowASwitchEngineWhoseExhaustLiesApart) {
  const auto codes_of = [](std::uint64_t soup) {
    return counts_in(search({.seed = "flat", .soups = 1, .first = soup, .threads = 1}));
  };
  EXPECT_TRUE(codes_of(8'828'910).contains("yl144_1_16_afb5f3db909e60548f086e22ee3353ac"));
  EXPECT_TRUE(codes_of(5'641'463).contains("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"));
  EXPECT_TRUE(codes_of(188'319).contains("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"));
}

TEST(LongSoups, LeaveShipsUnresolvedThatMeetTooLate) {
  const Pattern block = read_text("2o$2o!").pattern.translated(9'000'003, 9'000'000);
  const Census census = census_of_own({read_text("bo$2bo$3o!").pattern | block});
  EXPECT_EQ(census.unresolved.count, 1);
  EXPECT_EQ(counts_in(census), (ObjectCounts{{"xq4_153", 1}, {"xs4_33", 1}}));
}

TEST(LongSoups, GetEachCodeForGrowth) {
  EXPECT_EQ(counts_in(census_of_own("2b3o$bo2bo$o3bo$o2bo$3o!", "B36/S23")),
            (ObjectCounts{{"zz_REPLICATOR", 1}}));
  const std::string rule_30 =
      "MAPAP////8AAAAA/////wAAAAD/////AAAAAP////8AAAAA/////wAAAAD/////AAAAAP////8AAAAA/////wAAAA";
  // Rule 30 in a line, which is chaotic; chaos in the plane; and a square that fills up.
  EXPECT_TRUE(census_of_own("o!", rule_30).objects.contains("zz_LINEAR"));
  EXPECT_EQ(counts_in(census_of_own("2o$o$3bo!", "B2/S")), (ObjectCounts{{"zz_EXPLOSIVE", 1}}));
  EXPECT_EQ(counts_in(census_of_own("o!", "B12345678/S012345678")),
            (ObjectCounts{{"zz_QUADRATIC", 1}}));
}

TEST(LongSoups, ArePathologicalWithNeitherPeriodNorGrowth) {
  // This bar acts as rule 90 on 36 cells, with a period of 2^19 - 2.
  const Census census = census_of_own("72o$72o!", "B36/S125");
  EXPECT_EQ(counts_in(census), (ObjectCounts{{"PATHOLOGICAL", 1}}));
  EXPECT_EQ(census.unresolved.count, 1);
}

}  // namespace
}  // namespace swarlife
