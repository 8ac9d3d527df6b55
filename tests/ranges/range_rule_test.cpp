#include <gmock/gmock.h>

#include "states/harness.hpp"

namespace swarlife {
namespace {

Pattern stepped(const std::string& rule, const Pattern& start, int generations = 1) {
  const auto engine = make_engine("naive", {.rule = Rule::parse(rule)});
  engine->load(start, 0);
  advance_by(*engine, generations);
  return engine->pattern();
}

/// The rows of the pattern's box, with a slash between.
std::string picture_of(const Pattern& pattern) {
  const CellBox box = *to_cell_box(pattern.bounding_box().value_or(Box{}));
  std::string picture;
  for (std::int64_t y = box.y; y < end_y(box); ++y) {
    if (y > box.y) picture += '/';
    for (std::int64_t x = box.x; x < end_x(box); ++x) picture += ".o23"[pattern.state(x, y)];
  }
  return picture;
}

std::string from_one_cell(const std::string& rule, int generations = 1) {
  return picture_of(stepped(rule, soup_of({1}, 1, 1, 0), generations));
}

TEST(RangeRule, IsSpelledAsGollySpellsIt) {
  for (const auto& [written, canonical] : std::vector<std::pair<std::string, std::string>>{
           {"5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"},
           {"r2,c2,m0,s4..9,b5..7,nn", "R2,C0,M0,S4..9,B5..7,NN"},
           {"R2,C1,S3,2,7-9,8,B3,4,NM", "R2,C0,S2-3,7-9,B3-4"},
           {"R2,C256,S,B,N#", "R2,C256,S,B,N#"},
           {"R1,C3,S,B2,NW1a0000001,0f1H", "R1,C3,S,B2,NW1A0000001,0F1H"},
           {"R500,C0,M1,S1..2,B1..2,NM:T4,0", "R500,C0,M1,S1..2,B1..2,NM:T1000,1000"},
           {"1,3,3,3,4:P30", "R1,C0,M1,S3..4,B3..3,NM:P30,30"},
       }) {
    EXPECT_EQ(Rule::parse(written).text(), canonical);
    EXPECT_EQ(Rule::parse(written), Rule::parse(canonical));
  }
  EXPECT_EQ(Rule::parse("R2,C0,M1,S4..9,B5..7,NM"), Rule::parse("R2,C0,S3-8,B5-7"));
  EXPECT_NE(Rule::parse("R2,C0,S3-8,B5-7"), Rule::parse("R2,C0,S3-8,B5-8"));
  EXPECT_TRUE(Rule::parse("R3,C0,S3,B5,NC").is_isotropic());
  EXPECT_FALSE(Rule::parse("R3,C0,S3,B5,NH").is_isotropic());
}

TEST(RangeRule, NamesWhatIsWrong) {
  for (const auto& [written, cause] : std::vector<std::pair<std::string, std::string>>{
           {"R501,C0,S1,B1", "range must be from 1 to 500"},
           {"R2,C257,S1,B1", "from 0 to 256"},
           {"R2,C0,M2,S1..1,B1..1,NM", "M must be"},
           {"R2,C0,S25,B1", "25 is out of range"},
           {"R2,C0,S5-2,B1", "backwards"},
           {"R2,C0,B1,S1", "',S' should come"},
           {"5,34,45,34", "',' should come next"},
           {"R2,C0,S1,B1x", "no part of a rule"},
           {"R2,C0,S1,B1,NQ", "no neighbourhood 'Q'"},
           {"R2,C0,S1,B1,N", "no neighbourhood"},
           {"R251,C0,S1,B1,NL", "triangular"},
           {"R1,C0,S1,B1,NFX", "neighbourhood NF"},
           {"R51,C0,S1,B1,NG", "ends at range 50"},
           {"R2,C0,S1,B1,N@12345", "takes 6 hexadecimal"},
           {"R1,C0,S1,B1,NW12345678x", "'X' is no hexadecimal"},
           {"R1,C3,S1,B1,NW111111111,01", "2 state weights"},
           {"R2,C3,S1,B0", "B0"},
           {"R2,C0,S1,B1:K30,30", "plane or on a torus"},
       }) {
    const std::string& text = written;
    EXPECT_THAT(error_of([&] { Rule::parse(text); }), testing::HasSubstr(cause));
  }
}

// What bgolly 5.1 makes of one cell.
TEST(RangeRule, HasGollysNeighbourhoods) {
  for (const auto& [shape, picture] : std::vector<std::pair<std::string, std::string>>{
           {"M", "ooooo/ooooo/oo.oo/ooooo/ooooo"},
           {"N", "..o../.ooo./oo.oo/.ooo./..o.."},
           {"C", ".ooo./ooooo/oo.oo/ooooo/.ooo."},
           {"B", ".o.o./o.o.o/.o.o./o.o.o/.o.o."},
           {"D", "o.o.o/.o.o./o...o/.o.o./o.o.o"},
           {"+", "..o../..o../oo.oo/..o../..o.."},
           {"X", "o...o/.o.o./...../.o.o./o...o"},
           {"*", "o.o.o/.ooo./oo.oo/.ooo./o.o.o"},
           {"#", ".o.o./ooooo/.o.o./ooooo/.o.o."},
           {"H", "ooo../oooo./oo.oo/.oooo/..ooo"},
           {"A", "o.o../.oo../oo.oo/..oo./..o.o"},
           {"3", "o..../.o.../...oo/..o../..o.."},
           {"G", "o...o/...../...../...../o...o"},
           {"@c80001", "o..../...../...../...../o..oo"},
       }) {
    EXPECT_EQ(from_one_cell("R2,C0,S,B1,N" + shape), picture) << shape;
  }
  EXPECT_EQ(stepped("R4,C0,S,B1,N2", soup_of({1}, 1, 1, 0)).population(), 48);
}

TEST(RangeRule, CountsTheCentreAsGollyDoes) {
  EXPECT_EQ(from_one_cell("R3,C0,M1,S1..1,B5..5,N#"), "o");
  EXPECT_EQ(from_one_cell("R3,C0,M0,S0..0,B5..5,ND"), "o");
  EXPECT_EQ(from_one_cell("R3,C0,S16,B200,NG"), "o");
  EXPECT_EQ(from_one_cell("R3,C0,M1,S17..17,B200..200,NG"), "o");
  EXPECT_EQ(from_one_cell("R1,C0,M1,S3..3,B1..1,NW100030000"), "o./.o");
  EXPECT_EQ(from_one_cell("R1,C3,S,B2,NW100000000,012", 2), "o");
}

TEST(RangeRule, UnderB0KeepsWhatDiffersFromTheBackground) {
  EXPECT_TRUE(Rule::parse("R2,C0,S3,B0").alternates());
  EXPECT_EQ(from_one_cell("R2,C0,S3,B0"), "ooooo/ooooo/ooooo/ooooo/ooooo");
  EXPECT_EQ(from_one_cell("R2,C0,S3,B0", 2), "o");
  EXPECT_FALSE(Rule::parse("R2,C0,S0-22,24,B0-22,24").alternates());
  EXPECT_EQ(from_one_cell("R2,C0,S0-22,24,B0-22,24"), "ooooo/ooooo/oo.oo/ooooo/ooooo");
}

TEST(RangeRule, OfRangeOneIsARuleOfThreeByThree) {
  EXPECT_EQ(Rule::parse("R1,C2,S2-3,B3"), Rule());
  EXPECT_EQ(Rule::parse("1,3,3,3,4"), Rule());
  EXPECT_EQ(Rule::parse("R1,C0,M1,S1..1,B1..1,NN"), Rule::parse("B1/S0V"));
  EXPECT_EQ(Rule::parse("R1,C4,S3-5,B2"), Rule::parse("345/2/4"));
  EXPECT_EQ(Rule::parse("R1,C4,S3-5,B2").base(), Rule::parse("B2/S345"));
}

}  // namespace
}  // namespace swarlife
