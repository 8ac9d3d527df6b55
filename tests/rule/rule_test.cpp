#include "swarlife/rule.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <bit>
#include <string>
#include <utility>
#include <vector>

#include "swarlife/error.hpp"

namespace swarlife {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

constexpr std::string_view life_as_map =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

void expect_spellings(const Pairs& pairs) {
  for (const auto& [given, canonical] : pairs)
    EXPECT_EQ(Rule::parse(given).text(), canonical) << given;
}

void expect_refusals(const Pairs& pairs) {
  for (const auto& [given, cause] : pairs) {
    try {
      ADD_FAILURE() << given << " was read as " << Rule::parse(given).text();
    } catch (const Error& error) {
      EXPECT_NE(std::string(error.what()).find(cause), std::string::npos) << error.what();
    }
  }
}

TEST(RuleText, EverySpellingOfLifeIsTheDefault) {
  for (const char* text :
       {"B3/S23",          "b3s23",   "S23/B3",  "s23b3",    "B3/23",         "23/B3",
        "S23/3",           "3/S23",   "23/3",    "23B3",     "3S23",          " B 3 / S 32 ",
        "B33/S232",        "B3_S23",  "Life",    "LIFE",     "Conway's Life", "23/3/2",
        "B3/S23/C2",       "g2b3s23", "B3/S23:", "B3/S23:T", "B3/S23:T0,0",   "B3\u00a0/S23\u200b",
        "B3aceijknqry/S23"}) {
    EXPECT_EQ(Rule::parse(text), Rule()) << text;
    EXPECT_EQ(Rule::parse(text).text(), Rule().text()) << text;
  }
  EXPECT_EQ(Rule::parse(life_as_map), Rule());
  EXPECT_EQ(Rule::parse(std::string(life_as_map) + "==").text(), life_as_map);
}

TEST(RuleText, IsWrittenInCanonicalForm) {
  expect_spellings({{"3/23", "B23/S3"},
                    {"/2", "B2/S"},
                    {"/", "B/S"},
                    {"B3", "B3/S"},
                    {"S23", "B/S23"},
                    {"bs", "B/S"},
                    {"b13s012v", "B13/S012V"},
                    {"34/2H", "B2/S34H"},
                    {"23/3/2V", "B3/S23V"},
                    {"w030", "W30"},
                    {"HighLife", "B36/S23"},
                    {"Day & Night", "B3678/S34678"},
                    {"day-and-night", "B3678/S34678"},
                    {"Seeds", "B2/S"},
                    {"2x2", "B36/S125"},
                    {"HighLifeHistory:t8", "B36/S23History:T8,8"},
                    {"b03/s23", "B03/S23"},
                    {"MAPAAAAAA/0AAAAAAAAAAAAAA==", "MAPAAAAAA/0AAAAAAAAAAAAAA"},
                    {"mapAAD///", "MAPAAD//w"},
                    {"MAPAAD//w/2", "MAPAAD//w"}});
}

TEST(RuleText, HenselLettersTakeTheShorterList) {
  expect_spellings({{"B2ka/S", "B2ak/S"},
                    {"B2cekin/S12", "B2-a/S12"},
                    {"B2-ace/S", "B2ikn/S"},
                    {"B4aceijkn/S", "B4aceijkn/S"},
                    {"B4aceijknq/S", "B4-rtwyz/S"},
                    {"B1-c2-aceikn/S7E", "B1e/S7e"},
                    {"B3/S2\u2013i34q", "B3/S2-i34q"}});
}

// The expected spellings in the next two tests are those of bgolly 3.3 and 5.1.
TEST(RuleText, ACountGivenTwiceJoinsItsLetters) {
  expect_spellings({{"B2a2c/S22a", "B2ac/S2a"},
                    {"B2a32/S", "B2a3/S"},
                    {"B2-a2-e/S", "B2-ae/S"},
                    {"B2-a2/S22-a", "B2-a/S2-a"},
                    {"B2-a32-e/S2e", "B2-ae3/S2e"},
                    {"B2-a2-cekin/S", "B/S"}});
}

TEST(RuleText, HarmlessExtrasAreIgnored) {
  expect_spellings({{"B36/S23,", "B36/S23"},
                    {"23/36,", "B36/S23"},
                    {"B2-/S8-", "B2/S8"},
                    {"B2a2-/S", "B2a/S"},
                    {"B3/S23:T10,", "B3/S23:T10,10"},
                    {"B3/S23:T10,8,", "B3/S23:T10,8"},
                    {"B3/S23:T,10", "B3/S23:T0,10"},
                    {"B3/S23:T10+,8-", "B3/S23:T10,8"},
                    {"B3/S23:S10,", "B3/S23:S10"},
                    {"B3/S23:K", "B3/S23"}});
}

TEST(RuleText, WellKnownNamesAreTheirRules) {
  expect_spellings({{"LeapLife", "B2n3/S23-q"},
                    {"LeapLifeHistory:T9", "B2n3/S23-qHistory:T9,9"},
                    {"Persian Rug", "B234/S"},
                    {"Grounded_Life", "B35/S23"},
                    {"3-4 Life", "B34/S34"},
                    {"Vote 4/5", "B4678/S35678"},
                    {"Omosso", "B2k3acijr4ijqy6i7c/S2aek3ijnqr4it5n"},
                    {"Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"},
                    {"CGoL", "B3/S23"}});
}

TEST(RuleText, GridsAreWrittenInCanonicalForm) {
  expect_spellings({{"Life:p10", "B3/S23:P10,10"},
                    {"Life:T0,9", "B3/S23:T0,9"},
                    {"Life:T10+12,8", "B3/S23:T10+2,8"},
                    {"Life:T10,8-9", "B3/S23:T10,8-1"},
                    {"Life:T10+10,8", "B3/S23:T10,8"},
                    {"Life:K10,8", "B3/S23:K10,8*"},
                    {"Life:K10*-3,8", "B3/S23:K10*+1,8"},
                    {"Life:K9*+1,8", "B3/S23:K9*,8"},
                    {"Life:K9,8*+1", "B3/S23:K9,8*+1"},
                    {"Life:c11, 9", "B3/S23:C11,9"},
                    {"Life:s30", "B3/S23:S30"},
                    {"Life:T64x32", "B3/S23:T64,32"}});
  EXPECT_EQ(Rule::parse("Life:T10,8-3").grid(), (Grid{Grid::Kind::torus, 10, 8, 0, -3}));
  EXPECT_EQ(Rule::parse("Life:K10,8*+1").grid(),
            (Grid{Grid::Kind::klein_bottle, 10, 8, 0, 1, true}));
}

TEST(RuleText, MistakesAreNamed) {
  expect_refusals({{"", "empty"},
                   {"3", "once each"},
                   {"B3/B3", "once each"},
                   {"B3/S239", "only 8 neighbours"},
                   {"B5/S2V", "only 4 neighbours"},
                   {"B7/S2H", "only 6 neighbours"},
                   {"B2o/S2V", "Moore"},
                   {"B2/S34LE", "only 3 neighbours"},
                   {"B0a/S", "no letter 'a'"},
                   {"B2a2-c/S", "with and without a minus"},
                   {"B/S2-a32e", "with and without a minus"},
                   {"B3/S23!", "'!'"},
                   {"W31", "even"},
                   {"W256", "even"},
                   {"W99999999999", "even"},
                   {"MAPAAAA", "base64"},
                   {"MAPAA*AAA", "base64"},
                   {"B3\x1b[2J", "'B3?[2J'"}});
  expect_refusals({{"Life:X5", "P, T, K, C or S"},
                   {"Life:Tfive", "unexpected"},
                   {"Life:T2000000001", "at most"},
                   {"Life:T99999999999999999999", "at most"},
                   {"Life:K0,5", "infinite"},
                   {"Life:T0,5+1", "infinite"},
                   {"Life:T5+1,5+1", "one side"},
                   {"Life:P5+1,5", "shifted"},
                   {"Life:T5*,5", "twist"},
                   {"Life:K5*,5*", "one twist"},
                   {"Life:K6*,6+1", "twisted side"},
                   {"Life:S30,30", "one size"},
                   {"Life:T5,5,5", "unexpected"}});
}

TEST(RuleTable, NeighbourhoodsCountTheRightCells) {
  for (const auto& [text, mask] : {std::pair{"B1/S", 0757U}, {"B1/SH", 0653U}, {"B1/SV", 0252U}}) {
    const Rule rule = Rule::parse(text);
    for (unsigned index = 0; index < 512; ++index) {
      EXPECT_EQ(rule.next(index), (index & 020U) == 0 && std::popcount(index & mask) == 1) << text;
    }
  }
}

TEST(RuleTable, MapAndWolframRulesReadTheRightCells) {
  const Rule copies_north = Rule::parse("MAPAAD//w");
  const Rule copies_south = Rule::parse("MAPAAAAAAAAAAD//////////w");
  const Rule xor_of_corners = Rule::parse("W90");
  for (unsigned index = 0; index < 512; ++index) {
    EXPECT_EQ(copies_north.next(index), (index & 0200U) != 0);
    EXPECT_EQ(copies_south.next(index), (index & 0002U) != 0);
    EXPECT_EQ(xor_of_corners.next(index), (index & 020U) != 0 || std::popcount(index & 0500U) == 1);
  }
}

std::string letters_for(int count) {
  const std::vector<std::string> letters{"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"};
  return letters[std::min(count, 8 - count)];
}

TEST(RuleTable, HenselLettersPartitionTheNeighbourhoods) {
  std::vector<int> owners(512);
  for (int count = 1; count <= 7; ++count) {
    for (const char letter : letters_for(count)) {
      const Rule rule = Rule::parse("B" + std::to_string(count) + letter);
      for (unsigned index = 0; index < 512; ++index) owners[index] += rule.next(index) ? count : 0;
    }
  }
  for (unsigned index = 0; index < 512; ++index) {
    EXPECT_EQ(owners[index], (index & 020U) != 0 ? 0 : std::popcount(index) % 8) << index;
  }
}

int pick(int count) { return *rc::gen::resize(100, rc::gen::inRange(0, count)); }

std::string random_condition(int most, bool with_letters) {
  std::string text;
  for (int count = 0; count <= most; ++count) {
    if (pick(2) == 0) continue;
    std::string letters;
    for (const char letter : with_letters ? letters_for(count) : "")
      letters.append(pick(2), letter);
    text += std::to_string(count) + std::string(letters.empty() ? 0 : pick(2), '-') + letters;
  }
  return text;
}

std::string random_table() {
  const int family = pick(5);
  if (family == 4) {
    std::string text = "MAP";
    for (int i = std::vector{6, 22, 86}[pick(3)]; i > 0; --i) text += "AZaz09+/Qg"[pick(10)];
    return text;
  }
  const int most = std::vector{8, 8, 6, 4}[family];
  const std::string survival = random_condition(most, family == 1);
  return "s" + survival + "b" + random_condition(most, family == 1) + "  hv"[family];
}

std::string random_grid() {
  const std::string w = std::to_string(1 + pick(40));
  const std::string h = std::to_string(1 + pick(40));
  const std::string s = "+-"[pick(2)] + std::to_string(pick(50));
  return std::vector<std::string>{"",
                                  ":p" + w + ",0",
                                  ":t" + w + s + "," + h,
                                  ":t" + w + "," + h + s,
                                  ":k" + w + "*" + s + "," + h,
                                  ":k" + w + "," + h + "*" + s,
                                  ":c" + w + "," + h,
                                  ":s" + w}[pick(8)];
}

TEST(RuleText, CanonicalTextReadsBack) {
  EXPECT_TRUE(rc::check([] {
    const std::string table = random_table();
    const Rule rule = Rule::parse(table + random_grid());
    const Rule again = Rule::parse(rule.text());
    RC_ASSERT_FALSE(again != rule);
    RC_ASSERT(again.text() == rule.text());
  }));
}

}  // namespace
}  // namespace swarlife
