// Patterns that are given by a name or an apgcode.

#include "formats/apgcode.hpp"
#include "formats/helpers.hpp"
#include "swarlife/sources.hpp"

namespace swarlife {
namespace {

std::string body_of(const std::string& text, int period) {
  std::vector<Pattern> phases;
  for (int i = 0; i < period; ++i) phases.push_back(after(read_text(text), i));
  return canonical_apgcode_body(phases);
}

TEST(Apgcode, Decodes) {
  EXPECT_EQ(decode_apgcode("xq4_153"), read_text("3o$2bo$bo!").pattern);
  EXPECT_EQ(decode_apgcode("xs31_0ca178b96z69d1d96"),
            read_text("3b2ob2o$2bobobobo$bo2bo3bo$b2o2b3o2$b5o$o5bo$obobobo$b2ob2o!").pattern);
  EXPECT_EQ(decode_apgcode("xs5_1w1x1yzy01zz0g"),
            cells_at({{0, 0}, {3, 0}, {7, 0}, {51, 0}, {1, 14}}));
  EXPECT_TRUE(decode_apgcode("xs0_0").empty());
  expect_refused({{"xs4_3", "truncated"},
                  {"xp2_7y", "truncated"},
                  {"xp2_", "truncated"},
                  {"xp2_7_7", "multi-state"},
                  {"yl144_1_16_afb5f3db", "holds no cells"},
                  {"xs4_33\nxs4_33", "line 2"}});
}

TEST(Apgcode, IsCanonical) {
  EXPECT_EQ(body_of("beehive", 1), "696");
  EXPECT_EQ(body_of("blinker", 2), "7");
  EXPECT_EQ(body_of("glider", 4), "153");
  EXPECT_EQ(body_of("lwss", 4), "6frc");
  EXPECT_EQ(body_of("pentadecathlon", 15), "4r4z4r4");
  EXPECT_EQ(body_of("xs31_0ca178b96z69d1d96", 1), "0ca178b96z69d1d96");
  EXPECT_EQ(body_of("o39bo!", 1), "1yz1");
  EXPECT_EQ(body_of("o40bo!", 1), "1yz01");
  EXPECT_EQ(body_of("xs0_0", 1), "0");
}

TEST(Builtin, PeriodicPatternsHaveTheirPeriodAndSpeed) {
  const std::vector<std::tuple<std::string, int, Cell>> objects{
      {"block", 1, {}},    {"beehive", 1, {}},         {"blinker", 2, {}},
      {"pulsar", 3, {}},   {"pentadecathlon", 15, {}}, {"glider", 4, {1, 1}},
      {"lwss", 4, {2, 0}}, {"copperhead", 10, {0, -1}}};
  for (const auto& [name, period, move] : objects) {
    const Document start = read_text(name);
    EXPECT_EQ(after(start, period), start.pattern.translated(move.x, move.y)) << name;
    EXPECT_EQ(after(start, 1) == start.pattern, period == 1) << name;
  }
}

TEST(Builtin, GrowingPatternsReachTheirKnownPopulations) {
  const std::vector<std::tuple<std::string, int, int>> runs{{"R-Pentomino", 1103, 116},
                                                            {"acorn", 5206, 633},
                                                            {"rabbits", 17331, 1744},
                                                            {"diehard", 129, 2},
                                                            {"die hard", 130, 0},
                                                            {"gosper_gun", 300, 36 + 10 * 5},
                                                            {"simkin-gun", 1200, 36 + 10 * 5},
                                                            {"switch-engine", 5000, 646}};
  for (const auto& [name, generations, population] : runs) {
    EXPECT_EQ(after(read_text(name), generations).population(), population) << name;
  }
}

TEST(Builtin, HeadersAreRight) {
  for (const BuiltinPattern& builtin : builtin_patterns()) {
    const std::string header(builtin.rle.substr(0, builtin.rle.find('\n')));
    EXPECT_PRED2(mentions, write_text(read_text(builtin.name)), "Pos=0,0\n" + header + ",");
  }
}

}  // namespace
}  // namespace swarlife
