// The dialects and oddities of public collections, forums and wikis.

#include "formats/helpers.hpp"
#include "swarlife/sources.hpp"

namespace swarlife {
namespace {

constexpr std::string_view highlife_glider = "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n";

void expect_gliders(const Texts& texts, std::string_view rule = "B3/S23") {
  for (const std::string& text : texts) {
    SCOPED_TRACE(text.substr(0, 200));
    Document found;
    EXPECT_EQ(error_of([&] { found = read_text(text); }), "no error");
    EXPECT_EQ(found.pattern, glider());
    EXPECT_EQ(found.rule.text(), rule);
  }
}

TEST(Dblife, ACommandLineIsAnEmptyRowAsInGolly) {
  for (const char* text :
       {"! small\n14k7h@!\n.O\n2.O\n3O\n", "!\n3j 12l@! a remark\n.O\n..O\nOOO\n",
        "2k@!\n.O\n2.O\n3O\n", "!\n@!\n.O\n..O\nOOO\n", "!\n5k5h\n.O\n..O\nOOO"}) {
    EXPECT_EQ(read_text(text).pattern, glider().translated(0, 1)) << text;
  }
  EXPECT_EQ(read_text("!\n1k@!\nO\n12\nO\n").pattern, cells_at({{0, 1}, {0, 14}}));
  expect_refused({{"!\n1k@!\nO\n4j2l@!\nO\n", "line 4: dblife's cursor commands"}});
}

TEST(Pictures, MayBeDrawnWithOtherCharacters) {
  expect_gliders({".#.\n..#\n###\n", " #\n  #\n###\n", ".x\n..x\nxxx", ".@.\n..@\n@@@",
                  "!Name: g\n.#\n..#\n###\n", "#N g\n.#.\n..#\n#C between\n###\n",
                  "Look:\n```\n.#.\n..#\n###\n```\nNice.", "#####\n#C framed\n#####\n.#.\n..#\n###",
                  "#####\n.O.\n..O\nOOO\n#####\n", "#P 0 0\n.x\n..x\nxxx\n"});
}

TEST(Pictures, ARowMayStartWithAHashMark) {
  EXPECT_EQ(read_text("#..\n...\n").pattern, cells_at({{0, 0}}));
  EXPECT_EQ(read_text("...\n#..\n").pattern, cells_at({{0, 1}}));
  EXPECT_EQ(read_text("##\n##\n").pattern.population(), 4);
  EXPECT_EQ(read_text("#C a note\n###\n#..\n.#.\n").pattern.population(), 5);
  EXPECT_EQ(read_text("#" + repeated("\n.#", 400'000)).pattern.population(), 400'001);
  EXPECT_PRED2(mentions, warnings_on_reading("#C a\n#\n.##\n"), "line 2 is taken for a comment");
  EXPECT_PRED2(mentions, warnings_on_reading("#..\n.OO\n"), "line 1 is taken for a comment");
  expect_gliders({"#\n#...\n###\nbo$2bo$3o!", "####\nx = 3, y = 3\nbo$2bo$3o!"});
  expect_refused({{"#\n#C cut short\n#\n", "comments but no pattern"}});
}

TEST(Xlife, ListsCells) {
  const std::string cells = "1 0\n2 1\n0 2\n1 2\n2 2\n";
  expect_gliders({"#A\n" + cells, "#N g\n#O me\n#R\n" + cells, "#C no tag\n" + cells,
                  "#R 1 -1\n0 1\n1 2\n#P 0 2\n***\n"});
  expect_refused({{"#R\n0 0\n#I other.l 5 5\n", "line 3: Xlife's #I"}});
}

TEST(RleDialects, OddCellsAreRead) {
  expect_gliders({"x = 3, y = 3\nbo$2bo$3o12!", "x = 3, y = 3\nbo$2bo$3o$4\n!",
                  "x = 3, y = 3\nbz$2by$x2z!", "bx$2bz$3y!"});
  EXPECT_PRED2(mentions, warnings_on_reading("o5!"), "count before the '!'");
  EXPECT_PRED2(mentions, warnings_on_reading("x = 99, y = 1\n99z!"), "Golly leaves them out");
}

TEST(RleDialects, ExtrasInTheHeaderAreIgnored) {
  for (const std::string header : {
           "x = -1, y = -1, rule = B36/S23",
           "x = , y = , rule = B36/S23",
           "x = 3.0, y = 3px, rule = B36/S23",
           "x = 3, y = 3 (or so), rule = B36/S23",
           "x = 3, y = 3, tiny, rule B36/S23",
           "x = 3, y = 3, rule = B36/S23 HighLife",
           "x = 3, y = 3, rule = B36/S23 a glider!",
           "x = 3, y = 3, rule = B36 / S23, 2014",
           "x = 3, y = 3, rule = High Life by me",
           "x = 3, y = 3, rule = B36/S23, rule = B2/S",
           "#CXRLE Pos=0,0 Zoom=4\nx = 3, y = 3, rule = B36/S23.",
       }) {
    expect_gliders({header + "\nbo$2bo$3o!"}, "B36/S23");
  }
  const Document placed = read_text("#CXRLE MaxGen=9 Gen=1,000, Step=2; Pos=4, -5 (centre)\no!");
  EXPECT_EQ(placed.generation, 1000);
  EXPECT_EQ(placed.pattern, cells_at({{4, -5}}));
  EXPECT_EQ(read_text("x = 1, y = 1, rule = B2 / S34 H hexagons\no!").rule.text(), "B2/S34H");
  expect_refused({{"x = 1, y = 1, rule = B36 / S239\no!", "only 8 neighbours"}});
}

TEST(RleDialects, OnlyLowerCaseRGivesARule) {
  expect_gliders({"#R B36/S23\nx = 3, y = 3\nbo$2bo$3o!", "#RULE 23/36\nbo$2bo$3o!"});
  EXPECT_PRED2(mentions, warnings_on_reading("#R 23/36\no!"), "'23/36' on a #R line is ignored");
  EXPECT_EQ(warnings_on_reading("#R 23/36\n" + std::string(highlife_glider)), "");
  expect_gliders({"x = 3, y = 3\n#r 23/36\nbo$2bo$3o!", "x = 3, y = 3\nbo$\n#r 23/36\n2bo$3o!"},
                 "B36/S23");
}

TEST(RleDialects, TwoRulesGetAWarning) {
  const Texts texts{"x = 3, y = 3, rule = B36/S23\n#r B2/S\nbo$2bo$3o!",
                    "x = 3, y = 3, rule = B36/S23\nbo$\n#r B2/S\n2bo$3o!",
                    "#r B2/S\n" + std::string(highlife_glider), "#r 23/36\n#r B2/S\nbo$2bo$3o!"};
  expect_gliders(texts, "B36/S23");
  for (const std::string& text : texts)
    EXPECT_PRED2(mentions, warnings_on_reading(text), "two rules");
  EXPECT_EQ(warnings_on_reading("#r 23/36\n" + std::string(highlife_glider)), "");
}

TEST(Posts, MayBeRunTogetherOnOneLine) {
  const std::string start = "#N Gun #2 #C It is small. x = 3, y = 3, rule = B36/S23";
  expect_gliders({start + " bo$2bo $3o!", start + " bo$\n2bo$3o!", start + "\nbo$2bo$3o!",
                  "See this\n[code]" + start + " bo$2bo$3o![/code]\nThanks"},
                 "B36/S23");
  EXPECT_EQ(read_text(start + " o!").comments, (Texts{"Name: Gun #2", "It is small."}));
  EXPECT_EQ(read_text("#CXRLE Pos=4,5 x = 1, y = 1 o!").pattern, cells_at({{4, 5}}));
  // A comment may quote another pattern.
  expect_gliders({start + " 2o!\nbo$2bo$3o!", start + " 2o$\nx = 3, y = 3\nbo$2bo$3o!"});
  expect_refused({{"[M2] #R B3/S23 .*$ 4 0 0 0 1", "run together"},
                  {"#Life 1.06 0 0 1 -1", "run together"},
                  {"#Life 1.05 #P 0 0 .* **", "run together"}});
}

TEST(Posts, TalkInFrontOfACompleteRleIsSkipped) {
  for (const std::string talk :
       {"...\n", "It said:\n* * *\nand\n", "xoxo\n", "boo!\n", "xq4_153\n", "!!!\nwow\n",
        ".#.\n###\n", "Rule = B2/S is wilder.\n", "y = 2x + 1\nis its path\n",
        "x = 3, y = 3 is all it takes!\n", "The size x = 9, y = 9 was wrong.\nSorry\n",
        "x = 9, y = 9, rule = B2/S\nbecame\n", "```\n...\n```\n"}) {
    const std::string rle(highlife_glider);
    expect_gliders({talk + rle, talk + "[code]" + rle + "[/code]"}, "B36/S23");
    EXPECT_PRED2(mentions, warnings_on_reading(talk + rle), "skipped the text") << talk;
  }
  EXPECT_EQ(read_text("3o!\n" + std::string(highlife_glider)).pattern.population(), 3);
  expect_gliders({"#\n[code]bo$2bo$3o![/code]", "Rule = B2/S is wilder.\nx = 3, y = 3\nbo$2bo$3o!",
                  "```\n.O\n..O\nOOO\n```\n" + std::string(highlife_glider)});
  expect_gliders(
      {"<body>" + repeated("<rect x=\"0\" y=\"0\"/>", 200) + "<pre>" + std::string(highlife_glider),
       "rule = B36/S23\nx = 3, y = 3\nbo$2bo$3o!",
       "...\n" + repeated("many words\n", 30'000) + std::string(highlife_glider)},
      "B36/S23");
}

TEST(Gzip, WhatFollowsTheLastMemberIsIgnored) {
  const std::string packed = gzipped(std::string(highlife_glider));
  expect_gliders({packed + "<!-- served in 3 ms -->", packed + "\x1f-", packed + "\x1a"},
                 "B36/S23");
  EXPECT_PRED2(mentions, warnings_on_reading(packed + "junk"), "follow the gzip data");
  expect_refused({{packed + "\x1f\x8b", "truncated"}});
}

TEST(WideText, APairOfSurrogatesMaySpanTwoChunks) {
  std::u16string wide = u"\ufeff#C ";
  for (int i = 0; i < 20'000; ++i) wide += u"a\U0001f600";
  wide += u"\no!";
  const auto read = [&] {
    return read_text({reinterpret_cast<const char*>(wide.data()), 2 * wide.size()});
  };
  EXPECT_TRUE(read().comments == Texts{repeated("a\U0001f600", 20'000)});
  wide[5] = u'a';
  EXPECT_PRED2(mentions, error_of(read), "UTF-16");
}

TEST(Messages, NameWhatTheFileIs) {
  expect_refused({
      {"# Tool\n\nIt runs fast.\n\nTo build:\n\n    *\n    make\n",
       "line 3: 'It runs fast.' starts no"},
      {"# Tool\n![logo](a.png)\nIt runs fast.\n", "line 3: 'It runs fast.' starts no pattern"},
      {"Set the size to `x = 3, y = 3` and go.\n", "starts no pattern"},
      {"Here it is:\n.O\n.?O\n", "neither does line 2: '?'"},
      {"<svg width=\"9\">\n<rect x=\"1\" y=\"2\"/>\n</svg>\n", "an SVG picture"},
      {"<?xml version=\"1.0\"?>\n<svg>\n<text\n y=\"2\">o</text></svg>", "an SVG picture"},
      {"Rule = B2/S is wilder.\n", "starts no pattern"},
      {"%PDF-1.7\n", "a PDF document"},
      {repeated("many words\n", 110'000) + std::string(highlife_glider), "within 1 MiB"},
  });
}

TEST(Arguments, MayBeTypedRle) {
  for (const char* text : {"bo$2bo$3o!", "bo$2bo$3o", " .A$2.A$3A! ", ".O\n..O\nOOO",
                           "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!"}) {
    EXPECT_EQ(read_source(text, {}).pattern, glider()) << text;
  }
  EXPECT_EQ(read_source(repeated("o", 5000) + "!", {}).pattern.population(), 5000);
  EXPECT_PRED2(mentions, error_of([] { read_source("bo$2b?!", {}); }), "typed pattern: line 1");
  for (const char* name :
       {"bob", "2o", "o!.rle", "wow!", "$HOME/gun.rle", "x=3,y=3.rle", "a$b.mc"}) {
    EXPECT_PRED2(mentions, error_of([&] { read_source(name, {}); }), "no such file") << name;
  }
}

}  // namespace
}  // namespace swarlife
