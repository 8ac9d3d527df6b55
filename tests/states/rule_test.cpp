#include "states/harness.hpp"

namespace swarlife {
namespace {

TEST(GenerationsText, EverySpellingOfStarWarsIsTheSame) {
  for (const char* text :
       {"345/2/4", "B2/S345/4", "B2/S345/C4", "b2/s345/g4", "g4b2s345", "G4/B2/S345", "B2S345G4",
        "B2S345/C4", "345_2_4", "S345/B2/4", "Star Wars", "starwars"}) {
    const Rule rule = Rule::parse(text);
    EXPECT_EQ(rule.text(), "345/2/4") << text;
    EXPECT_EQ(rule, Rule::parse("345/2/4")) << text;
  }
}

TEST(StatesText, IsWrittenAsGollyDoes) {
  for (const auto& [text, canonical] :
       std::vector<std::pair<std::string, std::string>>{{"Brian's Brain:t9", "/2/3:T9,9"},
                                                        {"B2/S12/4H", "12/2/4H"},
                                                        {"B2/S12H/C4", "12/2/4H"},
                                                        {"g5b1s1v", "1/1/5V"},
                                                        {"g8b2nics", "/2cin/8"},
                                                        {"MAPAAD//w==/256", "MAPAAD//w/256"},
                                                        {"23/3history", "LifeHistory"},
                                                        {"lifesuper:p9", "LifeSuper:P9,9"},
                                                        {"23/3/2Super", "LifeSuper"},
                                                        {"HighLifeHistory", "B36/S23History"},
                                                        {"B2/S34HHistory", "B2/S34HHistory"}}) {
    EXPECT_EQ(Rule::parse(text).text(), canonical);
    EXPECT_EQ(Rule::parse(canonical), Rule::parse(text));
  }
}

TEST(StatesText, AHexagonalMapStartsAtTheNorthWest) {
  // The second half of the table is set: a cell becomes what the highest bit of the index was.
  const std::string map = "MAPAAAAAAAAAAD//////////w";
  for (const char* suffix : {"/3", "/2", "History"}) {
    const Rule rule = Rule::parse(map + suffix);
    EXPECT_TRUE(rule.next(256) && !rule.next(2)) << suffix;
    EXPECT_EQ(Rule::parse(rule.base().text()), rule.base()) << suffix;
  }
}

TEST(StatesText, MistakesAndWhatStaysOutAreNamed) {
  for (const auto& [text, cause] :
       std::vector<std::pair<std::string, std::string>>{{"/2/257", "2 to 256 states"},
                                                        {"/2/1", "2 to 256 states"},
                                                        {"g99999999999b2s", "2 to 256 states"},
                                                        {"/02/3", "B0"},
                                                        {"/2/3History", "need a two-state rule"},
                                                        {"NoSuchRule", "no known name"}}) {
    EXPECT_THAT(error_of([&text = text] { return Rule::parse(text); }), testing::HasSubstr(cause));
  }
}

TEST(StatesRule, KnowsItsFacts) {
  const Rule rule = Rule::parse("345/2/4:T8,8");
  EXPECT_EQ(rule.family(), Rule::Family::generations);
  EXPECT_EQ(rule.base(), Rule::parse("B2/S345:T8,8"));
  EXPECT_EQ(rule.colours(),
            (std::vector<Colour>{{48, 48, 48}, {255, 0, 0}, {255, 127, 0}, {255, 255, 0}}));
  EXPECT_TRUE(rule.is_isotropic());
  EXPECT_NE(rule, Rule::parse("345/2/5:T8,8"));
  EXPECT_NE(Rule::parse("LifeHistory"), Rule());
  EXPECT_EQ(Rule::parse("LifeSuper").states(), 26);
  EXPECT_TRUE(Rule::parse("B03/S23History").alternates());
}

}  // namespace
}  // namespace swarlife
