// How the families are spelled, named and refused.

#include <gmock/gmock.h>

#include <fstream>
#include <set>

#include "error_of.hpp"
#include "support/text.hpp"
#include "swarlife/swarlife.hpp"

namespace swarlife {
namespace {

using testing::HasSubstr;

std::string refusal_of(const std::string& rule) {
  return error_of([&] { Rule::parse(rule); });
}

std::string rule_in_header(const std::string& value) {
  std::string found;
  const std::string error =
      error_of([&] { found = read_text("x = 1, y = 1, rule = " + value + "\no!").rule.text(); });
  return found.empty() ? error : found;
}

constexpr std::string_view billiards = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15";

TEST(Notations, HaveOneCanonicalSpelling) {
  for (const auto& [written, canonical] : std::vector<std::pair<std::string, std::string>>{
           {"jvn29", "JvN29"},
           {"JvN-32", "Nobili32"},
           {"modJvN-32", "Hutton32"},
           {"StateInvestigator", "LifeInvestigator"},
           {"HighLife investigator", "B36/S23Investigator"},
           {"b2os2m34h", "B2o/S2m34H"},
           {"B2omp/S3-mpH", "B2/S3oH"},
           {"g4b2os2m34h", "2m34/2o/4H"},
           {"b2/s13ht", "B2/S13HT"},
           {"s34/b54l", "B45/S34L"},
           {"B4y/S3x/3l", "3X/4Y/3L"},
           {"12/2le", "B2/S12LE"},
           {"r2,c2,s8-14,b9-12,nl", "R2,C0,S8-14,B9-12,NL"},
           {"r2,c2,s2-3,b3,nfe1", "R2,C0,S2-3,B3,NFE1"},
           {"MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", std::string(billiards)},
           {"Life | 2x2 :T8,8", "B3/S23|B36/S125:T8,8"},
           {"B3S32F0K54L12", "b3s23f0k45l12"},
           {"B2/S23D1-1-1", "b2s23d1-1-1"},
           {"r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"},
           {"g3r2b0000c0s0001e0z", "R2,C3,S0,6-9,B7-8"},
           {"xWireWorld", "WireWorld"},
           {"Vote for Life,46789", "B4678/S35678"},
           {"Rules table,1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1", "B3/S23"},
           {"Weighted Life,NW1,NN1,NE1,WW1,ME0,EE1,SW1,SS1,SE1,HI3,RB0,RB2", "/2/3"},
           {"WeightedGen,C4,SW0;2;1;1,PW1;2;1;1;1;2;1;1,RS4;6,RB5",
            "R1,C4,S4,6,B5,NW121101211,0211"},
           {"1-D binary,R1,W6E", "W110"},
           {"1-D totalistic,R1,C0,M0,S1,B1", "W90"},
           {"r2/t5/c3/nn/gh", "R2/T5/C3/NN/GH"}}) {
    const Rule rule = Rule::parse(written);
    EXPECT_EQ(rule.text(), canonical);
    EXPECT_TRUE(Rule::parse(rule.portable_text()) == rule) << written;
  }
}

TEST(Notations, FaultsAreNamed) {
  for (const auto& [rule, cause] : std::vector<std::pair<std::string, std::string>>{
           {"R2,C2,S2,B3,NM,P50", "random rules"},
           {"B3/S23,P50,20", "random rules"},
           {"B5o/S2H", "no letter 'o'"},
           {"B4/S3LE", "only 3 neighbours"},
           {"B45/S34L:T9,8", "even sides"},
           {"B45/S34L:K8*,8", "plane or on a torus"},
           {"B45/S34LHistory", "two-state rule"},
           {"3/4/200L", "at most 128 states"},
           {"M0,1,2", "16 numbers"},
           {"M1,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "first entry"},
           {"B3/S23|B03/S23", "B0"},
           {"B3/S23|/2/3", "one family"},
           {"B3/S23|B2/S|B1/S", "only two"},
           {"LifeHistory|LifeHistory", "can alternate"},
           {"B03/S23Investigator", "highest S"},
           {"r2b6s2", "6 hexadecimal digits"},
           {"b2s3d", "deficient"},
           {"b03s23f0k45l12", "bounded both ways"},
           {"1-D binary,R1,W1", "empty row"},
           {"Cyclic CA,R1/T2/C4/Q", "'Q' is no part"}}) {
    EXPECT_THAT(refusal_of(rule), HasSubstr(cause)) << rule;
  }
}

TEST(Notations, KnowTheirCellsAndSymmetry) {
  EXPECT_EQ(Rule().cell_shape(), CellShape::square);
  for (const char* text : {"B2o/S2m34H", "2/2/4H", "B2/S34HHistory", "R3,C2,S2,B3,NH",
                           "R1,C2,S2,B3,NH", "B2/S34HInvestigator"}) {
    EXPECT_EQ(Rule::parse(text).cell_shape(), CellShape::hexagon) << text;
    EXPECT_TRUE(Rule::parse(text).is_hex_isotropic()) << text;
  }
  EXPECT_FALSE(Rule::parse("B2/S1HT").is_hex_isotropic());
  EXPECT_FALSE(Rule::parse("R3,C2,S2,B3,N3").is_hex_isotropic());
  EXPECT_EQ(Rule::parse("R2,C2,S8,B9,NL").cell_shape(), CellShape::triangle);
  EXPECT_TRUE(Rule::parse("B3/S23|B2/S").is_isotropic());
  EXPECT_FALSE(Rule::parse("B3/S23|W30").is_isotropic());
  EXPECT_FALSE(Rule::parse("B3/S23|B2/S") == Rule::parse("B3/S23|B1/S"));
  EXPECT_FALSE(Rule::parse("R2,C2,S6,B7|R2,C2,S5,B6") == Rule::parse("R2,C2,S6,B7|R2,C2,S5,B7"));
}

TEST(Notations, KnowWhichMovesKeepParity) {
  const Rule blocks = Rule::parse(billiards);
  EXPECT_TRUE(blocks.keeps_parity(1, -1, 3));
  EXPECT_FALSE(blocks.keeps_parity(1, 1, 2));
  EXPECT_FALSE(Rule::parse("Critters").keeps_parity(1, 1, 1));
  EXPECT_EQ(blocks.parity_correction(0, 3, Orientation::flip_x), (Cell{1, 1}));
  const Rule triangles = Rule::parse("B45/S34L");
  EXPECT_TRUE(triangles.keeps_parity(-1, 3, 1));
  EXPECT_FALSE(triangles.keeps_parity(2, 3));
  EXPECT_EQ(triangles.parity_correction(0, 0, Orientation::flip_y), (Cell{1, 0}));
  EXPECT_THROW(std::ignore = triangles.parity_correction(0, 0, Orientation::rot90), Error);
  EXPECT_FALSE(Rule::parse("B03/S23").keeps_parity(0, 0, 1));
  EXPECT_TRUE(Rule().keeps_parity(1, 0, 1));
}

// GCC does not widen a narrow scoped enumeration that it passes, and Clang counts on that.
static_assert(sizeof(Rule::Family) == sizeof(int) && sizeof(Orientation) == sizeof(int) &&
              sizeof(CellShape) == sizeof(int));

TEST(Names, AllStandForTheirRulesAlsoInAHeader) {
  const std::string_view table =
#include "rule/rule_names.inc"
      ;
  int names = 0;
  for (const std::string_view line : split_words(table, "\n")) {
    if (line[0] == '#') continue;
    const Rule rule = Rule::parse(line.substr(0, line.find(' ')));
    for (const std::string_view name : split_words(line.substr(line.find(' ')), ";")) {
      EXPECT_EQ(rule_in_header(std::string(name)), rule.text()) << name;
      ++names;
    }
  }
  EXPECT_GT(names, 640);
}

TEST(Names, IgnoreCaseAndSpacingButNotSigns) {
  EXPECT_EQ(Rule::parse("brian\u2019s_brain").text(), "/2/3");
  EXPECT_EQ(Rule::parse("day-and-night").text(), "B3678/S34678");
  EXPECT_EQ(Rule::parse("9:43 at Knight:T9,9").text(), "237/34578/4:T9,9");
  std::set<std::string> rules;
  for (const char* name : {"Conway", "Conway++", "Conway--", "BoatLife", "boatLife"}) {
    rules.insert(Rule::parse(name).text());
  }
  EXPECT_EQ(rules.size(), 5U);
  for (const char* name : {"Conway+", "Conway-", "Life*", "BOATLIFE"}) {
    EXPECT_THAT(refusal_of(name), HasSubstr("no known name")) << name;
  }
}

TEST(Headers, SkipNothingThatMayBePartOfTheRule) {
  EXPECT_EQ(rule_in_header("R1,C2,S,B1,NL"), "R1,C0,S,B1,NL");
  EXPECT_EQ(rule_in_header("R1,C2,S,B1, NL"), "R1,C0,S,B1,NL");
  EXPECT_EQ(rule_in_header("B45/S34 L"), "B45/S34L");
  EXPECT_EQ(rule_in_header("B3/S23 | B2/S"), "B3/S23|B2/S");
  EXPECT_EQ(rule_in_header("HighLife without Death by me"), "B36/S012345678");
  EXPECT_EQ(rule_in_header("R2,C2,S6-9,B7-8 bugs"), "R2,C0,S6-9,B7-8");
  for (const char* value : {"R1,C2,S,B1,NQ", "R1,C2,S,B1,N@", "R1,C2,S,B1,NM,P50", "B3/S23,P",
                            "R1,C2,S,B1 NQ", "HighLife without Sense", "Life 2999"}) {
    EXPECT_THAT(rule_in_header(value), HasSubstr("cannot use the rule")) << value;
  }
}

constexpr std::string_view own_table =
    "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";

TEST(OwnRules, WinOverWellKnownNames) {
  const std::string folder = testing::TempDir();
  for (const std::string name : {"Coral", "Snake", "Life", "Critters", "MazeHistory", "JvN29"}) {
    const std::string file = "@RULE " + name + "\n" + std::string(own_table);
    const Document behind = read_text("x = 3, y = 1, rule = " + name + "\nBAB!\n" + file);
    EXPECT_EQ(behind.rule.states(), 3) << name;
    EXPECT_EQ(behind.pattern.state(2, 0), 2) << name;
    for (const Format format : {Format::rle, Format::macrocell}) {
      const Document again = read_text(write_text(behind, format));
      EXPECT_TRUE(again.rule == behind.rule && again.pattern == behind.pattern) << name;
    }
    std::ofstream(folder + name + ".rule") << file;
    const Rule found = Rule::find(name + ":T8,8", {folder});
    std::filesystem::remove(folder + name + ".rule");
    EXPECT_EQ(found.states(), 3) << name;
    EXPECT_TRUE(Rule::parse(found.portable_text()) == found) << name;
  }
}

TEST(OwnRules, MayBeAsLooseAsGollyAllows) {
  const auto rule_of = [](const std::string& body) { return Rule::parse("T\n@RULE T\n" + body); };
  const std::string start(own_table);
  const Rule clean = rule_of(start + "var v={1,2}\nv,1,0,0,0,0\n");
  for (const std::string& body :
       {std::string("@TABLE\nN_States:3\nNeighborhood:vonNeumann\nSYMMETRIES:none\nVar "
                    "v={1,2}\nv,1,0,0,0,0"),
        start + "var v={1,2};\nv,1,0,0,0,0;\n", start + "var v={1,2}\n// a, b\nv,1,0,0,0,0//dies\n",
        start + "var v={1,2]\nn_states:3\nv,1,0,0,0,0\n", start + "var a:b={1,2}\na:b,1,0,0,0,0\n",
        "@TREE would be longer.\n" + start + "var v={1,2}\nv,1,0,0,0,0\n@colors\n1 2 3 4\n"}) {
    EXPECT_TRUE(rule_of(body) == clean) << body;
  }
  EXPECT_EQ(rule_of(start + "@colors\n1 2 3 4\n").colours()[1], (Colour{2, 3, 4}));
  EXPECT_THAT(error_of([&] { rule_of(start + "var v={1}\nn_states:4\n"); }),
              HasSubstr("must come before"));
  const std::string bare = testing::TempDir() + "Bare.table";
  std::ofstream(bare) << start.substr(7) + "var v={1,2}\nv,1,0,0,0,0\n";
  EXPECT_TRUE(Rule::find("Bare", {testing::TempDir()}) == clean);
  EXPECT_THAT(refusal_of("Bare"), HasSubstr("no known name"));
  std::filesystem::remove(bare);
}

}  // namespace
}  // namespace swarlife
