#include "formats/helpers.hpp"
#include "pattern/access.hpp"
#include "swarlife/sources.hpp"

namespace swarlife {
namespace {

Cell corner_after_reading(std::string_view text, const ReadOptions& options = {}) {
  const Box box = read_text(text, options).pattern.bounding_box().value();
  return {box.x.get_si(), box.y.get_si()};
}

TEST(Rle, KeepsComments) {
  const Document document = read_text(
      "#C\n#N Glider\n#O Guy\n#C  one\n#C\n#Comment\n# two\nx = 3, y = 3\nbo$\n#c three\n2bo$3o! "
      "four\n\"five\"\n");
  EXPECT_EQ(document.comments, (Texts{"Name: Glider", "Author: Guy", " one", "", "Comment", "two",
                                      "three", "four", "\"five\""}));
}

TEST(Rle, IsPlacedOnAGridByItsHeader) {
  EXPECT_EQ(corner_after_reading("x = 5, y = 2, rule = B3/S23:T10,8\no!"), (Cell{-2, -1}));
  EXPECT_EQ(corner_after_reading("x = 11, y = 2, rule = B3/S23:T10,8\no!"), (Cell{-5, -4}));
  EXPECT_EQ(corner_after_reading("x = 0, y = 0, rule = B3/S23:T10,8\no!"), (Cell{-5, -4}));
  EXPECT_EQ(corner_after_reading("x = 100, y = 2, rule = B3/S23:T0,8\no!"), (Cell{-50, -1}));
  EXPECT_EQ(corner_after_reading("#r B3/S23:T10,8\no!"), (Cell{0, 0}));
  EXPECT_EQ(corner_after_reading("#CXRLE Pos=1,2\nx = 5, y = 2, rule = B3/S23:T10,8\no!"),
            (Cell{1, 2}));
}

TEST(Rle, TakesAGivenRuleBeforePlacement) {
  const ReadOptions torus{.rule = Rule::parse("B36/S23:T10,8")};
  EXPECT_EQ(corner_after_reading("x = 5, y = 2, rule = Unknown\no!", torus), (Cell{-2, -1}));
  EXPECT_EQ(read_text("x = 5, y = 2, rule = B2/S\no!", torus).rule, torus.rule);
  expect_refused({{"x = 2, y = 1, rule = WireWorld\nAC!", "state 3"}}, torus);
}

TEST(Rle, DropsCellsOutsideTheGrid) {
  const std::string text = "x = 6, y = 1, rule = B3/S23:T4,4\n6o!";
  EXPECT_EQ(read_text(text).pattern, cells_at({{-2, -2}, {-1, -2}, {0, -2}, {1, -2}}));
  EXPECT_EQ(warnings_on_reading(text), "dropped 2 live cells outside the grid :T4,4\n");
  EXPECT_EQ(warnings_on_reading("x = 4, y = 1, rule = B3/S23:T4,4\n4o!"), "");
}

TEST(Rle, ReadsTheOddStatesOfHistoryAndSuperRules) {
  EXPECT_EQ(read_text("x = 6, y = 1, rule = LifeHistory\nABCDE!").pattern,
            cells_at({{0, 0}, {2, 0}, {4, 0}}));
  EXPECT_EQ(read_text("x = 5, y = 1, rule = B36/S23Super\nOX2p\nA!").pattern,
            cells_at({{0, 0}, {2, 0}, {3, 0}}));
  EXPECT_EQ(warnings_on_reading("x = 2, y = 1, rule = LifeHistory\nAF!"), "");
}

TEST(Rle, MayLackItsEndOnlyIfItIsWhole) {
  const std::string text = "x = 3, y = 3\nbo$2bo$3o";
  EXPECT_EQ(read_text(text).pattern, glider());
  EXPECT_PRED2(mentions, warnings_on_reading(text), "'!' is missing");
  EXPECT_TRUE(read_text("x = 0, y = 0\n").pattern.empty());
  for (std::size_t length = text.find('\n'); length < text.size(); ++length) {
    expect_refused({{text.substr(0, length), "truncated"}});
  }
  expect_refused({{"x = 3, y = 2\n3o$2b", "truncated"}, {"x = 3, y = 2\no$2o", "truncated"}});
}

TEST(Rle, MistakesAreNamedWithTheirLine) {
  expect_refused({
      {"x = 3, y = 3\nbo$\n2b?$3o!", "line 3: '?' does not belong in RLE data"},
      {"x = 3, y = 3\nbo$2bo$3o\nthanks", "line 3: 'h'"},
      {"x = 3, y = 3\nbo$0o!", "line 2: a run count is 0"},
      {"x = 3, y = 3\n.AB!", "state above 1"},
      {"x = 3, y = 3\npA!", "state 25"},
      {"#C\nx = three, y = 3\no!", "line 2: the header's x"},
      {"x = 3, y = 33o!", "the header's y"},
      {"x = 3, y = 3, rule =\no!", "empty"},
      {"#C\n#CXRLE Pos=1\no!", "line 2: Pos needs two"},
      {"#CXRLE Gen=1e9\no!", "generation '1e9'"},
      {"#CXRLE Gen=-1\no!", "negative"},
  });
}

TEST(Recognition, NeverLoadsJunk) {
  expect_refused({
      {" \n\n", "empty"},
      {"#N Glider\n#C that is all\n", "comments but no pattern"},
      {"[code][/code]", "empty"},
      {"bob\n", "starts no pattern"},
      {"1 x = 3, y = 3\n2 bo$2bo$3o!", "starts no pattern"},
      {"12345\n", "starts no pattern"},
      {"1 2\n3 4\n", "starts no pattern"},
      {"...\n", "no live cell"},
      {"b?$2bo$\n3o$3o!\n", "line 1"},
      {"<html><body>404 Not Found</body></html>", "starts no pattern"},
      {"{\"cells\": [[0, 1]]}", "starts no pattern"},
      {{"\177ELF\2\1\1\0\0\0", 10}, "binary"},
      {"PK\3\4 and so on", "zip"},
      {".O\n..O\nThat was it.\n", "line 3"},
  });
}

TEST(Gzip, DamageIsFoundEvenAfterThePattern) {
  std::string packed = gzipped("o!\n" + repeated("a long tail\n", 20'000));
  expect_refused({{packed.substr(0, packed.size() - 1), "truncated"}});
  packed[packed.size() - 6] ^= 1;
  expect_refused({{packed, "damaged"}});
}

TEST(Macrocell, SmallRootsAreCentredLikeLargeOnes) {
  EXPECT_EQ(read_text("[M2]\n$$$$$$$*$\n4 0 1 0 0\n").pattern, cells_at({{0, 0}}));
  EXPECT_EQ(read_text("[M2]\n*$\n").pattern, cells_at({{-4, -3}}));
  EXPECT_EQ(read_text("[M2]\n#R LifeHistory\n1 2 3 0 1\n2 0 0 0 1\n").pattern,
            cells_at({{1, 1}, {1, 2}}));
  EXPECT_EQ(read_text("[M2]\n*$\n4\t0  0 0 000000001\n").pattern, cells_at({{0, 1}}));
  EXPECT_TRUE(read_text("[M2]\n4 0 0 0 0\n5 1 1 1 1\n").pattern.empty());
}

TEST(Macrocell, ATimelineGivesTheFrameOfItsGeneration) {
  const std::string frames =
      "#FRAMES 3 1,000 2^1\n*$\n4 0 0 0 1\n#FRAME 0 2\n4 0 0 1 0\n#FRAME 1 3\n#FRAME 2 2\n";
  EXPECT_EQ(read_text("[M2]\n#G 1004\n" + frames).pattern, cells_at({{0, 1}}));
  EXPECT_EQ(read_text("[M2]\n#G 1005\n" + frames).pattern, cells_at({{-8, 1}}));
}

TEST(Macrocell, MistakesAreNamedWithTheirLine) {
  expect_refused({
      {"[M2]\n........*$\n", "line 2: a live cell lies outside"},
      {"[M2]\n$$$$$$$$*\n", "outside"},
      {"[M2]\n*o$\n", "'o' does not belong"},
      {"[M2]\n*$\n4 0 0 1", "line 3: the line is truncated"},
      {"[M2]\n*$\n4 0 0 0 1 1\n", "does not belong"},
      {"[M2]\n*$\n4 0 0 0 -1\n", "does not belong"},
      {"[M2]\n*$\n4 0 0 0 18446744073709551617\n", "too large"},
      {"[M2]\n*$\n4 0 0 0 1\n.*$\n4 3 0 0 0\n", "truncated"},
      {"[M2]\n1 0 0 0 2\n", "state 2"},
      {"[M2]\n0 0 0 0 0\n", "level 0"},
      {"[M2]\n#R Unknown\n", "line 2: cannot use the rule 'Unknown'"},
  });
}

TEST(Life10x, ReadsBlocksAndLists) {
  EXPECT_EQ(read_text("#P 1 0\n*\n\n.*\n#P 0 2\n***\n#P 0 2\n*\n").pattern, glider());
  EXPECT_EQ(read_text("#Life 1.06\n2 2\n +1\t0\n2, 1\n0 2\n1 2\n2 2\n").pattern, glider());
  EXPECT_EQ(read_text("#Life 1.05\n#R 23/36\n#N\n*\n").rule, Rule());
  expect_refused({{"#Life 1.06\n1 2\n3", "line 3: expected two"},
                  {"#Life 1.06\n1 2 3", "expected two"},
                  {"#Life 1.06\n1.5 2", "expected two"},
                  {"#Life 1.05\n*\n#P 1 2\n", "truncated"},
                  {"#Life 1.05\n.*?\n", "line 2: '?'"}});
}

TEST(Plaintext, ReadsPicturesAndCounts) {
  for (const char* text : {"!\n.o\n..*\n!between\nOOO", "!dblife\n.O\n2.O\n3O\n",
                           ". O .\n. . O\nO O O", "  *\n   *\n ***"}) {
    EXPECT_EQ(read_text(text).pattern, glider()) << text;
  }
  EXPECT_EQ(read_text("!\n\nO\n").pattern, cells_at({{0, 1}}));
  expect_refused({{"!\n.O3", "truncated"}, {"!\n.0.\n", "'0' does not belong"}});
}

TEST(MCell, CentresThePatternOnItsBoard) {
  const Document document =
      read_text("#MCell 4.20\n#GAME Life\n#RULE 23/36\n#BOARD 10x7\n#WRAP 1\n#L .A$..B$3aA\n");
  EXPECT_EQ(document.rule.text(), "B36/S23:T10,7");
  EXPECT_EQ(document.pattern, glider().translated(-1, -1));
}

TEST(MCell, KnowsLifeHistoryAndNamesWhatItLacks) {
  const std::string table = "#MCell 4.20\n#GAME Rules table\n#RULE 1,0,1,0,0,0,1,0,0,0,0,0,0,\n";
  const Document history =
      read_text(table + "#RULE 2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2\n#L BAB$BBA$3A");
  EXPECT_EQ(history.rule, Rule::parse("LifeHistory"));
  EXPECT_EQ(history.pattern, glider());
  expect_refused(
      {{table + "#RULE 2,2,1,1,2,2,2,2,2,0,2,1\n#L D", "has state 4"},
       {"#MCell 2.0\n#GAME Generations\n#RULE 345/2/400\n#L A", "line 3: cannot use the rule"},
       {"#MCell 2.0\n#GAME Sandpiles\n#RULE 2\n#L A", "'Sandpiles'"},
       {"#MCell 2.0\n#RULE 23/3\n", "truncated"},
       {"#MCell 2.0\n#L 3o", "'o' does not belong"}});
}

TEST(Limits, HugeCountsAreRefusedAtOnce) {
  const std::string header = "x = 1, y = 1\n";
  expect_refused({
      {header + "1000000000000000000o!", "limit"},
      {header + "1000000000000000000$o!", "limit"},
      {header + repeated("9", 100) + "bo!", "limit"},
      {header + "999999999999999b2o!", "limit"},
      {header + "1000000000000o!", "memory budget"},
      {"!\n1000000000000O", "memory budget"},
      {"#MCell\n#L 1000000000000A", "memory budget"},
      {"#Life 1.06\n0 0\n1000000000000000000000 0", "limit"},
  });
  EXPECT_EQ(read_text(header + "o999999999999998b999999999999999$o!").pattern.population(), 2);
}

std::string macrocell_of_depth(int depth) {
  std::string text = "[M2]\n*$\n";
  for (int level = 4; level <= depth; ++level) {
    text += std::to_string(level) + repeated(" " + std::to_string(level - 3), 4) + "\n";
  }
  return text;
}

TEST(Limits, MacrocellsNestDeeplyButNotWithoutEnd) {
  EXPECT_EQ(read_text(macrocell_of_depth(4096)).pattern.population(), BigInt(1) << 2 * 4093);
  expect_refused({{macrocell_of_depth(5000), "level 4097 is outside the limits"}});
}

TEST(Limits, GzipBombsAreRefusedWithinTheBudget) {
  const auto bomb = [](const std::string& start, const std::string& filling) {
    return gzipped(start) + repeated(gzipped(repeated(filling, (1 << 18) / filling.size())), 4096);
  };
  expect_refused(
      {
          {bomb("x = 1, y = 1\n", std::string(4000, ' ') + "\n"), "past the limit"},
          {bomb("x = 1, y = 1\n", "b"), "memory budget"},
          {bomb("x = 1, y = 1\n", "1000o$"), "memory budget"},
          {bomb("x = 1, y = 1\n", "o99999999b\n"), "memory budget"},
          {bomb("[M2]\n", "*\n"), "memory budget"},
          {bomb("", "#C more\n"), "comments"},
          {bomb("o!", "more\n"), "comments"},
          {bomb("", "words\n"), "within 1 MiB"},
          {bomb("", {"\0", 1}), "binary"},
      },
      {.memory = 4 << 20});
}

TEST(Limits, ALineOfManyMarksTakesLinearMemory) {
  const std::string text =
      "[code]\n!\n" + repeated("<br>", 100'000) + "O" + std::string(400'000, ' ');
  EXPECT_EQ(read_text(text).pattern, cells_at({{0, 100'000}}));
}

TEST(Limits, AnRleOnOneLineNeedsNoMoreMemory) {
  const std::string text = "x = 60, y = 20000\n" + repeated(repeated("ob", 30) + "$", 20'000) + "!";
  EXPECT_EQ(read_text(text, {.memory = 1 << 20}).pattern.population(), 600'000);
  expect_refused({{replaced(text, "!", "?"), "line 2:"}});
}

TEST(Soups, ArePlacedLikeAnRleAndStayLazy) {
  const Document huge = soup_document(1'000'000, 999'999, 0.5, 1, {Rule::parse("Life:T1000000")});
  EXPECT_NE(PatternAccess::soup(huge.pattern), nullptr);
  EXPECT_EQ(PatternAccess::frame(huge.pattern), (Box{-500'000, -499'999, 1'000'000, 999'999}));
  Texts warnings;
  const ReadOptions small{.rule = Rule::parse("Life:P4,6"),
                          .warn = [&](const std::string& text) { warnings.push_back(text); }};
  EXPECT_EQ(soup_document(9, 2, 1, 1, small).pattern.bounding_box(), (Box{-2, -3, 4, 2}));
  EXPECT_EQ(warnings.size(), 1U);
}

}  // namespace
}  // namespace swarlife
