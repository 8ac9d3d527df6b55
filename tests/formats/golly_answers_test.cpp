// Small files with the answers that Golly 5.1b1 gives for them, or for their clean forms.

#include "formats/helpers.hpp"

namespace swarlife {
namespace {

struct Answer {
  std::string name;
  std::string text;
  std::string generations;
  std::string result;
};

std::vector<Answer> golly_answers() {
  return {
      {"lone cell stays dead", "o!\n", "2", "0 cells"},
      {"rle without header", "5o!\n", "1", "9 cells in 1,-1 3x3"},
      {"rle tight header, padded rows", "x=4, y=4, rule=B3/S23\n2o2b$4b$\n4b$2b2o!\n", "0",
       "4 cells in 0,0 4x4"},
      {"rle count before row end", "x = 2, y = 5\no3$o$2o!\n", "0", "4 cells in 0,0 2x5"},
      {"rle count split over lines", "x = 12, y = 1\n1\n2o!\n", "1", "30 cells in 1,-1 10x3"},
      {"rle position", "#CXRLE Pos=-1000,-1000\nx = 300, y = 1\n300o!\n", "1",
       "894 cells in -999,-1001 298x3"},
      {"rle position after a comment",
       "#N far glider\n#CXRLE Pos=70,-9\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n", "4",
       "5 cells in 71,-8 3x3"},
      {"rle byte-order mark and CRLF",
       "\ufeffx = 5, y = 5, rule = B36/S23\r\n2b3o$bo2bo$o3bo$o2bo$3o!\r\n", "12",
       "24 cells in -2,-2 9x9"},
      {"rle indented", "  x = 5, y = 5, rule = B36/S23\n  2b3o$bo2bo$o3bo$o2bo$3o!\n  ", "12",
       "24 cells in -2,-2 9x9"},
      {"rle capitals in header", "X = 5, Y = 5, Rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!\n", "12",
       "24 cells in -2,-2 9x9"},
      {"rle spaces in rule", "x = 5, y = 5, rule = B36 / S23\n2b3o$bo2bo$o3bo$o2bo$3o!\n", "12",
       "24 cells in -2,-2 9x9"},
      {"rle inside forum code tags",
       "[code]\nx = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!\n[/code]\n", "12",
       "24 cells in -2,-2 9x9"},
      {"rle text after the end", "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\nfound in 1969, 3o$o\n",
       "4", "5 cells in 1,1 3x3"},
      {"rle named rule", "x = 3, y = 3, rule = Life\nb2o$2o$bo!\n", "30",
       "27 cells in -13,-3 16x7"},
      {"rle LifeHistory", "x = 3, y = 3, rule = LifeHistory\nBAB$2BC$3A!\n", "4",
       "5 cells in 1,1 3x3"},
      {"life 1.06 keeps coordinates", "#Life 1.06\n10 -7\n11 -7\n12 -7\n", "0",
       "3 cells in 10,-7 3x1"},
      {"life 1.05 blocks", "#Life 1.05\n#R 23/36\n#P -1 -1\n.**\n**.\n.*.\n#P 20 5\n***\n", "40",
       "3 cells in 20,5 3x1"},
      {"cells", "!Name: glider\n.O\n..O\nOOO\n", "4", "5 cells in 1,1 3x3"},
      {"cells with stars", "!Name: t\n***\n", "1", "3 cells in 1,-1 1x3"},
      {"macrocell origin", "[M2]\n*$\n4 0 0 0 1\n", "0", "1 cells in 0,1 1x1"},
      {"macrocell MAP rule", "[M2]\n#R MAPAAD//w\n*$\n4 0 0 0 1\n", "1", "1 cells in 0,2 1x1"},
      {"gzip found by content", gzipped("x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!\n"),
       "12", "24 cells in -2,-2 9x9"},
      {"rule survival first", "x = 5, y = 5, rule = 23/36\n2b3o$bo2bo$o3bo$o2bo$3o!\n", "12",
       "24 cells in -2,-2 9x9"},
      {"rule without survivals", "x = 2, y = 1, rule = B2/S\n2o!\n", "9", "8 cells in -1,-9 4x19"},
      {"rule B0 flashing", "x = 1, y = 1, rule = B03/S23\no!\n", "3", "13 cells in -2,-2 5x5"},
      {"rule B0 with S8", "x = 3, y = 3, rule = B0123478/S01234678\nb2o$2o$bo!\n", "30",
       "27 cells in -13,-3 16x7"},
      {"rule hexagonal", "x = 4, y = 4, rule = B24/S035H\nb2o$2o$bo$4o!\n", "9",
       "8 cells in -2,-1 7x8"},
      {"rule von Neumann", "x = 3, y = 3, rule = B13/S012V\nb2o$2o$bo!\n", "20",
       "398 cells in -20,-20 43x43"},
      {"rule Hensel", "x = 3, y = 3, rule = B3/S2-i34q\nb2o$2o$bo!\n", "60",
       "8 cells in -2,-1 5x4"},
      {"plane corner birth", "x = 4, y = 4, rule = B3/S23:P4,4\nbo$2o!\n", "1",
       "4 cells in -2,-2 2x2"},
      {"plane stops a glider", "x = 3, y = 3, rule = B3/S23:P8,8\nbo$2bo$3o!\n", "40",
       "4 cells in 2,2 2x2"},
      {"torus wraps", "x = 5, y = 5, rule = B3/S23:T5,5\n2$2o2bo!\n", "1", "3 cells in -2,-1 1x3"},
      {"torus shifted", "x = 3, y = 3, rule = B3/S23:T8+2,8\nbo$2bo$3o!\n", "32",
       "5 cells in 1,-1 3x3"},
      {"klein bottle", "x = 3, y = 3, rule = B3/S23:K9*,7\nbo$2bo$3o!\n", "50",
       "5 cells in 2,-2 3x3"},
      {"cross-surface", "x = 3, y = 3, rule = B3/S23:C11,9\nb2o$2o$bo!\n", "50",
       "17 cells in -1,-4 5x9"},
      {"sphere", "x = 3, y = 3, rule = B3/S23:S12\nb2o$2o$bo!\n", "50", "6 cells in -5,2 4x3"},
      {"tube", "x = 3, y = 3, rule = B3/S23:T0,9\nb2o$2o$bo!\n", "80", "53 cells in -36,-4 41x8"},
      {"glider after 2^70", "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n", "1180591620717411303424",
       "5 cells in 295147905179352825856,295147905179352825856 3x3"},
  };
}

std::string outline_of(const Pattern& pattern) {
  std::string text = pattern.population().get_str() + " cells";
  if (const std::optional<Box> box = pattern.bounding_box()) {
    text += " in " + box->x.get_str() + "," + box->y.get_str() + " " + box->width.get_str() + "x" +
            box->height.get_str();
  }
  return text;
}

TEST(GollyAnswers, AreOurs) {
  for (const Answer& answer : golly_answers()) {
    SCOPED_TRACE(answer.name);
    EXPECT_EQ(outline_of(after(read_text(answer.text), BigInt(answer.generations))), answer.result);
  }
}

TEST(GollyAnswers, BadFilesAreRefused) {
  const std::string packed = gzipped("x = 3, y = 900\n" + repeated("bo$2bo$3o$", 300) + "!");
  expect_refused({
      {"hello world\n", "line 1: 'hello world' starts no pattern"},
      {"", "empty"},
      {packed.substr(0, packed.size() / 2), "truncated"},
      {"x = 3, y = 3, rule = B3/S239\nb2o$2o$bo!\n", "line 1: cannot use the rule 'B3/S239'"},
      {"x = 2, y = 2, rule = 345/2/4\n2A$BD!\n", "line 2: a cell has state 4"},
      {"[M2]\n*$\n4 0 0 0 7\n", "line 3: node 7 is used before it is defined"},
      {"[M2]\n*$\n4 0 0 0 1\n6 0 0 0 2\n", "line 4: a node of level 6 needs children of level 5"},
  });
}

TEST(GollyAnswers, ABoardBeyondMemoryIsRefused) {
  const Document board = read_text("x = 3, y = 3, rule = B3/S23:T2000000,2000000\nbo$2bo$3o!\n");
  EXPECT_THROW(after(board, 1, {.engine = "dense", .memory = 1 << 30}), MemoryError);
}

}  // namespace
}  // namespace swarlife
