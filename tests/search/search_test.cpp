#include "swarlife/search.hpp"

#include <gmock/gmock.h>

#include "error_of.hpp"
#include "search/endless.hpp"
#include "swarlife/identify.hpp"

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

/// identify runs each soup on the ordinary engines, with no records, windows or sieve.
void expect_like_identify(SearchOptions options) {
  Identifier identifier({.limit = 1'000'000, .with_cells = false, .universe = {.threads = 1}});
  ObjectCounts counts;
  std::vector<std::uint64_t> lifespans;
  for (std::uint64_t i = 0; i < *options.soups; ++i) {
    const SoupId soup{options.seed, options.first + i};
    const Identity identity =
        identifier.identify({hashsoup(soup.text(), options.symmetry), options.rule});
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
  // Its gliders fly side by side in the tank until they reach its fence.
  EXPECT_EQ(census_of(129'071, "D8_4").longest_lived.at(0).lifespan, 353);
}

TEST(Search, CountsWhatIdentifyDoes) {
  expect_like_identify({.seed = "test", .soups = 100});
  for (const char* symmetry : {"D8_1", "C2_4", "D2_x", "1x256"}) {
    expect_like_identify({.seed = "test", .soups = 12, .symmetry = symmetry});
  }
}

TEST(Search, CountsWhatIdentifyDoesInOtherRules) {
  // HighLife; two rules with ships of their own; and one whose background flashes.
  for (const char* rule : {"B36/S23", "B3/S2-i34q", "B2-a/S12", "B013468/S02"}) {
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
  EXPECT_EQ(census, seen);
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
  EXPECT_THAT(refusal({.rule = Rule::parse("B3/S23:T64,64")}), HasSubstr("unbounded"));
  EXPECT_THAT(refusal({.rule = Rule::parse("B2/S34H")}), HasSubstr("isotropic"));
  EXPECT_THAT(refusal({.rule = Rule::parse("345/2/4")}), HasSubstr("345/2/4 is not"));
  EXPECT_THAT(refusal({.seed = "a\nb"}), HasSubstr("one line"));
  EXPECT_THAT(refusal({.soups = 2, .first = ~std::uint64_t{1}}), HasSubstr("2^64"));
  EXPECT_THROW(search({.memory = 1 << 20}), MemoryError);
}

/// The fate of cells that no tank has finished, and the codes of what they hold.
std::pair<SoupFate::Kind, ObjectCounts> fate_of(const Pattern& cells, const Rule& rule = {}) {
  SoupTools tools(rule);
  PopulationProbe probe(PreparedRule(rule, {.engine = "quick", .threads = 1}), [] {});
  std::vector<KindId> objects;
  const SoupFate fate = find_fate(CellRows(cells.cells()), tools, probe, objects);
  tools.tally.add(objects, 0);
  Census census;
  tools.tally.move_to(census, "");
  return {fate.kind, counts_in(census)};
}

TEST(Endless, WaitsForShipsThatMeetFarAway) {
  const Pattern glider = read_text("bo$2bo$3o!").pattern;
  const Pattern block = read_text("2o$2o!").pattern.translated(9003, 9000);
  const auto [kind, counts] = fate_of(glider | block);
  EXPECT_EQ(kind, SoupFate::Kind::settled);
  EXPECT_EQ(counts, identify({glider | block}, {.limit = 300'000}).objects);
  EXPECT_FALSE(counts.contains("xq4_153"));
}

TEST(Endless, GivesTheBlockLayingSwitchEngineCataloguesCode) {
  Universe universe(read_text("6bo$4bob2o$4bobo$4bo$2bo$obo!").pattern);
  universe.advance(6000);
  const auto [kind, counts] = fate_of(universe.pattern());
  EXPECT_EQ(kind, SoupFate::Kind::grows);
  EXPECT_EQ(counts.at("yl144_1_16_afb5f3db909e60548f086e22ee3353ac"), 1);
}

TEST(Endless, KnowsASwitchEngineWhoseExhaustLiesApart) {
  const auto codes_of = [](std::uint64_t soup) {
    return counts_in(search({.seed = "flat", .soups = 1, .first = soup, .threads = 1}));
  };
  EXPECT_TRUE(codes_of(8'828'910).contains("yl144_1_16_afb5f3db909e60548f086e22ee3353ac"));
  EXPECT_TRUE(codes_of(188'319).contains("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"));
}

TEST(Endless, LeavesShipsUnresolvedThatMeetTooLate) {
  const Pattern block = read_text("2o$2o!").pattern.translated(9'000'003, 9'000'000);
  const auto [kind, counts] = fate_of(read_text("bo$2bo$3o!").pattern | block);
  EXPECT_EQ(kind, SoupFate::Kind::unresolved);
  EXPECT_EQ(counts, (ObjectCounts{{"xq4_153", 1}, {"xs4_33", 1}}));
}

TEST(Endless, NamesTheReplicatorOfHighLife) {
  const Rule rule = Rule::parse("B36/S23");
  Universe universe(read_text("2b3o$bo2bo$o3bo$o2bo$3o!").pattern, rule);
  universe.advance(20'400);  // When it reaches the fence.
  const auto [kind, counts] = fate_of(universe.pattern(), rule);
  EXPECT_EQ(kind, SoupFate::Kind::grows);
  EXPECT_EQ(counts, (ObjectCounts{{"zz_REPLICATOR", 1}}));
}

}  // namespace
}  // namespace swarlife
