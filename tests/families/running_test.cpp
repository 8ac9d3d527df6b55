// The families on every engine, against the naive one and against plain models of their own.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <rapidcheck/gtest.h>

#include <numeric>

#include "error_of.hpp"
#include "rule/families/phases.hpp"
#include "states/harness.hpp"
#include "swarlife/swarlife.hpp"

namespace swarlife {
namespace {

const std::vector<std::string> rules_of_3x3{
    "JvN29",
    "Nobili32",
    "Hutton32",
    "LifeInvestigator",
    "B2o/S2m34HInvestigator",
    "B2o/S2m34H",
    "2-p3o4m/2om3p/4H",
    "B2/S1HT",
    "B3/S23|B36/S125",
    "B13/S012345678|B/S15",
    "PCA_4",
    "b3s23f0k45l12",
    "b2s23d1-1-1",
    "b2-as12d0-2-1",
    "R1/T2/C4/NM",
    "R1/T1/C5/NN/GH",
    "Rules table,2,1,1,0,2,1,1,0,1,2,0,0,1,1,0,0,0,2,2,0,1,0,2,2",
    "345/2/4|/2/4"};

const std::vector<std::string> wider_rules{"BBM",
                                           "Critters",
                                           "Sand|Rotations",
                                           "Margolus,M0,8,4,3,2,5,9,14,1,6,10,13,12,11,7,15",
                                           "B45/S346L",
                                           "B2/S12LE",
                                           "345/45/5LV",
                                           "B04/S23L",
                                           "B45/S34L|B3/S23LI",
                                           "R2,C2,S8-14,B9-12,NL",
                                           "R1,C3,S3-6,B4-5,NW131202011,021L",
                                           "R2,C2,S2-3,B3,NFE1",
                                           "R3,C4,S14-30,B12-20,NL",
                                           "R2,C2,S1-9,B0,7-9,NL",
                                           "R2,C2,S6-9,B7-8|R2,C2,S5-10,B6",
                                           "R2,C2,S6-9,B7-8|R1,C2,S2,B2,NN",
                                           "R2/T4/C3/NM",
                                           "1-D totalistic,R2,C3,M0,S1,S2,B1,B3",
                                           "1-D binary,R2,W1A47CD9A"};

std::string any_straight_grid() {
  const int width = one_of<int>({8, 10, 34, 70});
  const int height = one_of<int>({8, 14, 66});
  return one_of<std::string>({"", "", fmt::format(":T{},{}", width, height),
                              fmt::format(":P{},{}", width + 1, height + 3),
                              fmt::format(":T{},0", width), fmt::format(":P0,{}", height)});
}

Pattern any_cells_for(const Rule& rule) {
  if (rule.states() < 29) return any_states(rule.states(), between(4, 30), between(4, 30));
  std::vector<int> all(rule.states());
  std::iota(all.begin(), all.end(), 0);
  return soup_of(all, 30, 30, between(0, 1 << 20)).translated(-15, -15);
}

/// Another that can run the rule, which may be `auto`.
std::string_view any_engine_for(const Rule& rule) {
  const PhasedRule* phased = PhasedRule::of(rule);
  const Rule run = phased != nullptr ? RuleAccess::on_grid(phased->labelled(), rule.grid()) : rule;
  std::vector<std::string_view> names{"auto"};
  for (const EngineEntry& entry : engine_entries()) {
    if (entry.gait == Gait::by_name || entry.is_at_hand != nullptr) continue;
    if (entry.domain.holds(run)) names.push_back(entry.name);
  }
  return one_of(names);
}

RC_GTEST_PROP(Families, RunAsOnTheNaiveEngine, ()) {
  const EngineSettings settings =
      any_settings(between(0, 1) == 0 ? one_of(rules_of_3x3) + any_grid({5, 16, 33})
                                      : one_of(wider_rules) + any_straight_grid());
  check_against_naive(any_engine_for(settings.rule), settings, any_cells_for(settings.rule), 5);
}

Pattern advanced(const Document& start, int generations) {
  Universe universe(start.pattern, start.rule, start.generation);
  universe.advance(generations);
  return universe.pattern();
}

constexpr int side = 40;
const Box window{-side / 2, -side / 2, side, side};

RC_GTEST_PROP(Phases, MargolusReplacesBlocksThatMoveOnEachGeneration, ()) {
  std::array<int, 16> table{};
  for (int& entry : std::span(table).subspan(1)) entry = between(0, 15);
  const Document start{any_soup(9, 9).translated(between(-5, 0), between(-5, 0)),
                       Rule::parse(fmt::format("M{}", fmt::join(table, ","))), between(0, 3)};
  std::vector<std::uint8_t> cells = start.pattern.bitmap(window);
  for (int time = 0; time < 5; ++time) {
    const int first = (time + static_cast<int>(start.generation.get_si())) % 2;
    for (int y = first; y + 1 < side; y += 2) {
      for (int x = first; x + 1 < side; x += 2) {
        const auto at = [&](int i) -> std::uint8_t& {
          return cells[(y + i / 2) * side + x + i % 2];
        };
        const int block = table[at(0) + 2 * at(1) + 4 * at(2) + 8 * at(3)];
        for (int i = 0; i < 4; ++i) at(i) = block >> i & 1;
      }
    }
  }
  RC_ASSERT(advanced(start, 5).bitmap(window) == cells);
}

RC_GTEST_PROP(Phases, TrianglesLookUpOrDownByTheirPlace, ()) {
  const Document start{any_soup(9, 9).translated(between(-5, 0), between(-5, 0)),
                       Rule::parse("B45/S346L"), between(0, 1)};
  const std::vector<std::uint8_t> cells = start.pattern.bitmap(window);
  std::vector<std::uint8_t> next(cells.size());
  for (int y = 2; y < side - 2; ++y) {
    for (int x = 2; x < side - 2; ++x) {
      const int tip = (x + y) % 2 == 0 ? 1 : -1;
      int count = -cells[y * side + x];
      for (int dx = -2; dx <= 2; ++dx) {
        count += cells[y * side + x + dx] + cells[(y - tip) * side + x + dx] +
                 (dx % 2 != 0 || dx == 0 ? cells[(y + tip) * side + x + dx] : 0);
      }
      next[y * side + x] = cells[y * side + x] != 0 ? count == 3 || count == 4 || count == 6
                                                    : count == 4 || count == 5;
    }
  }
  RC_ASSERT(advanced(start, 1).bitmap(window) == next);
}

RC_GTEST_PROP(Phases, AlternatingRulesTakeTurns, ()) {
  const auto halves = one_of<std::array<std::string, 2>>({{"B3/S23", "B36/S125"},
                                                          {"345/2/4", "/2/4"},
                                                          {"R2,C2,S6-9,B7-8", "R2,C2,S5-10,B6"},
                                                          {"R2,C3,S6-9,B7-8", "R3,C3,S5-10,B6,NC"},
                                                          {"B45/S34L", "B2/S12LE"},
                                                          {"Sand", "BBM"}});
  const Document start{any_soup(12, 12), Rule::parse(halves[0] + "|" + halves[1]), between(0, 1)};
  Document now = start;
  for (int time = 0; time < 3; ++time, ++now.generation) {
    const int late = halves[0].starts_with("R2") ? 1 : 0;
    now.rule = Rule::parse(halves[(now.generation.get_si() + late) % 2]);
    now.pattern = advanced(now, 1);
  }
  RC_ASSERT(static_cast<bool>(advanced(start, 3) == now.pattern));
}

RC_GTEST_PROP(Phases, SurviveSaving, ()) {
  const Rule rule =
      Rule::parse(one_of(between(0, 3) == 0 ? rules_of_3x3 : wider_rules) + any_straight_grid());
  const Document start{any_states(rule.states(), 8, 8), rule};
  const int first = between(0, 3);
  const Document saved{advanced(start, first), rule, first};
  const Document opened =
      read_text(write_text(saved, one_of<Format>({Format::rle, Format::macrocell})));
  RC_ASSERT(static_cast<bool>(opened.rule == rule && opened.pattern == saved.pattern));
  RC_ASSERT(static_cast<bool>(advanced(opened, 3) == advanced(start, first + 3)));
}

TEST(Phases, StartAtTheCornerOfAnRleAsInLifeViewer) {
  const auto shape_after = [](const std::string& heading, const std::string& rule) {
    const Pattern end =
        advanced(read_text(heading + "x = 5, y = 3, rule = " + rule + "\n2ob2o$b3o$o2b2o!"), 3);
    return end.translated(-end.bounding_box()->x, -end.bounding_box()->y);
  };
  for (const std::string rule : {"BBM", "Rotations", "B3/S23|B36/S125"}) {
    const Pattern expected = shape_after("", rule);
    EXPECT_EQ(shape_after("#CXRLE Pos=3,-2 Gen=7\n", rule), expected) << rule;
    EXPECT_EQ(shape_after("", rule + ":T30,32"), expected) << rule;
  }
  EXPECT_EQ(shape_after("", "B45/S346L:T30,32"), shape_after("", "B45/S346L"));
  EXPECT_NE(shape_after("#CXRLE Pos=1,0\n", "B45/S346L"), shape_after("", "B45/S346L"));
}

TEST(Phases, AFarGasTakesFewSteps) {
  const Document start = read_text("x = 1, y = 1, rule = BBM\no!");
  Universe universe(start.pattern, start.rule);
  const BigInt far = BigInt(1) << 80;
  universe.advance(far);
  EXPECT_EQ(universe.pattern(), start.pattern.translated(far, far));
  Universe again(start.pattern | universe.pattern(), start.rule);
  again.advance(2);
  EXPECT_EQ(again.population(), 2);
}

TEST(VonNeumann, ArrowsBuildFromTheirPulses) {
  const Document line = read_text("x = 9, y = 1, rule = JvN29\n4IM!");
  EXPECT_EQ(advanced(line, 1).state(5, 0), 1);
  EXPECT_EQ(advanced(line, 5), read_text("x = 6, y = 1, rule = JvN29\n6I!").pattern);
  EXPECT_EQ(line.rule.colours().size(), 29U);
}

TEST(MCellGames, HistoricalLifeKeepsItsMarks) {
  const Document found = read_text(
      "#MCell 4.20\n#GAME Rules table\n#RULE "
      "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,\n"
      "#RULE 2,2,2,2,2,0,8,8,3,3,8,8,8,8,8\n#L ABCEH\n");
  EXPECT_EQ(found.rule.text(), "LifeHistory");
  EXPECT_EQ(found.pattern.bitmap({0, 0, 5, 1}), (std::vector<std::uint8_t>{1, 2, 5, 3, 4}));
}

TEST(MCellGames, RowsNeverComeRoundAndWallsFreezeBlocks) {
  const Document row =
      read_text("#MCell 4.20\n#GAME 1-D binary\n#RULE R2,WFFFFFFFE\n#BOARD 9x4\n#WRAP 1\n#L A\n");
  EXPECT_EQ(advanced(row, 10).population(), 1 + 5 + 9 * 9);
  const std::string gas =
      "#MCell 4.20\n#GAME Margolus\n#RULE MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15\n#L ";
  EXPECT_TRUE(read_text(gas + "A").rule == Rule::parse("BBM"));
  const Document walled = read_text(gas + "AB");
  EXPECT_EQ(advanced(walled, 1), walled.pattern);
}

TEST(Writing, SaysWhatGollyCannotOpen) {
  const auto warnings = [](const char* rule, Format format) {
    std::string all;
    write_text({read_text("glider").pattern, Rule::parse(rule)}, format,
               [&](const std::string& text) { all += text; });
    return all;
  };
  EXPECT_THAT(warnings("R5,C0,M1,S34..58,B34..45,NM", Format::macrocell),
              testing::HasSubstr("Golly cannot open"));
  EXPECT_THAT(warnings("R1,C0,S2-3,B3", Format::macrocell),
              testing::HasSubstr("Golly cannot open"));
  EXPECT_EQ(warnings("R5,C0,M1,S34..58,B34..45,NM", Format::rle), "");
  EXPECT_THAT(warnings("B2o/S2m34H", Format::rle), testing::HasSubstr("Golly has no notation"));
  EXPECT_EQ(warnings("R1/T2/C4/NM", Format::rle), "");
}

}  // namespace
}  // namespace swarlife
