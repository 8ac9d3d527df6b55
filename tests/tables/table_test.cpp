#include <gmock/gmock.h>

#include <array>

#include "rule/tables/diagram.hpp"
#include "rule/tables/rule_file.hpp"
#include "rule/tables/symmetries.hpp"
#include "tables/random_table.hpp"

namespace swarlife {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// The next state of the middle of three rows of three.
int next_in(const Rule& rule, const std::array<std::uint8_t, 9>& cells) {
  return RuleAccess::definition(rule)->next({&cells[4], 3});
}

std::string four_states(const std::string& symmetries, const std::string& lines) {
  return "@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:" + symmetries + "\n" + lines;
}

TEST(Table, DiagramAgreesWithMatchingEachLine) {
  EXPECT_TRUE(rc::check([] {
    const RandomTable table(one_of<int>({2, 3, 5, 20}), between(0, 7));
    RC_LOG() << table.text();
    const Rule rule = rule_in(table.text());
    std::mt19937 random(between(0, 1 << 20));
    for (int trial = 0; trial < 30; ++trial) {
      std::array<std::uint8_t, 9> square{};
      for (std::uint8_t& cell : square) cell = random() % (random() % 3 == 0 ? table.states : 2);
      std::vector<int> cells;
      for (const Offset cell : table_neighbourhood(table.shape.neighbourhood)) {
        cells.push_back(square[4 + cell.dx + 3 * cell.dy]);
      }
      RC_ASSERT(next_in(rule, square) == table.next(cells));
    }
  }));
}

TEST(Table, ListsNeighboursClockwiseFromNorth) {
  const auto rule = [](const std::string& neighbourhood, const std::string& line) {
    return rule_in("@TABLE\nn_states:10\nneighborhood:" + neighbourhood + "\nsymmetries:none\n" +
                   line);
  };
  const std::array<std::uint8_t, 9> cells{8, 1, 2, 7, 0, 3, 6, 5, 4};
  EXPECT_EQ(next_in(rule("Moore", "0123456789"), cells), 9);
  EXPECT_EQ(next_in(rule("vonNeumann", "0,1,3,5,7,9 a remark"), cells), 9);
  EXPECT_EQ(next_in(rule("hexagonal", "01345789\t# compact"), cells), 9);
  EXPECT_EQ(next_in(rule("oneDimensional", " 0, 7, 3, 9\r"), cells), 9);
}

TEST(Table, TriesBindingsInGollysOrder) {
  const std::array<std::uint8_t, 9> cells{0, 1, 0, 1, 0, 2, 0, 2, 0};
  const auto next = [&](const std::string& lines) {
    return next_in(rule_in(four_states("permute", lines)), cells);
  };
  EXPECT_EQ(next("var b={1,2}\nvar a={1,2}\n0,a,a,b,b,a"), 2);
  EXPECT_EQ(next("var a={1,2}\nvar B={1,2}\n0,a,a,B,B,a"), 1);
  EXPECT_EQ(next("var a={1,2}\nvar b={2,1}\n0,a,a,b,b,a"), 1);
}

TEST(Table, AppliesASymmetryFromItsLineOn) {
  const Rule rule = rule_in(four_states("none", "0,1,0,0,0,2\nsymmetries:rotate4\n0,1,0,0,0,3"));
  EXPECT_EQ(next_in(rule, {0, 1, 0, 0, 0, 0, 0, 0, 0}), 2);
  EXPECT_EQ(next_in(rule, {0, 0, 0, 1, 0, 0, 0, 0, 0}), 3);
}

TEST(Table, ATreeReadsNorthWestEastSouthCentre) {
  // Each cell takes the state of its western neighbour.
  const Rule rule = rule_in(
      "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8\n"
      "1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n5 6 6\n");
  EXPECT_EQ(next_in(rule, {0, 0, 0, 1, 0, 0, 0, 0, 0}), 1);
  EXPECT_EQ(next_in(rule, {1, 1, 1, 0, 1, 1, 1, 1, 1}), 0);
}

TEST(Table, NamesTheLineAndCauseOfAFault) {
  const std::string tree = "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n";
  for (const auto& [text, line, cause] : std::vector<std::array<std::string, 3>>{
           {four_states("none", "0,1,0,0,2"), "6", "too few entries"},
           {four_states("none", "\r\n\r0,1,0,0,2,1,1"), "8", "too many entries"},
           {four_states("none", "0,1,0,0,4,1"), "6", "from 0 to 3, not '4'"},
           {four_states("none", "0,1,0,0,q,1"), "6", "'q' is no state"},
           {four_states("none", "var a={1,9}"), "6", "not '9'"},
           {four_states("none", "var a={}"), "6", "needs a name and states"},
           {four_states("none", "var a={1,2}\n0,1,0,0,0,a"), "7", "not among the inputs"},
           {four_states("none", "010002\nn_states:3"), "7", "must come before"},
           {four_states("rotate8", ""), "5", "no symmetries 'rotate8'"},
           {"@TABLE\nn_states:257", "3", "n_states must be from 2 to 256"},
           {"@TABLE\nn_states:3\nneighborhood:Margolus", "4", "'Margolus' is not supported"},
           {"@TABLE\nn_states:3\n010002", "4", "neighborhood must be given"},
           {tree + "1 0 2", "6", "a state must be from 0 to 1"},
           {tree + "1 0 1\n2 0 1", "7", "'1' is no earlier node of depth 1"},
           {tree + "1 0 1\n2 0 0", "7", "must be the root"},
           {tree + "1 0 1", "6", "num_nodes is 2"},
           {tree + "1 0", "6", "2 children"},
           {"@TREE\n1 0 1", "3", "must start with num_states"},
       }) {
    const std::string& file = text;
    EXPECT_THAT(error_of([&] { rule_in(file); }),
                AllOf(HasSubstr("line " + line + ":"), HasSubstr(cause)));
  }
}

TEST(Table, RefusesWhatWouldOutgrowTheBudget) {
  std::string text = "@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none\nvar a={0";
  for (int state = 1; state < 256; ++state) text += "," + std::to_string(state);
  text += "}\nvar b={a}\nvar c={a}\nvar d={a}\n";
  EXPECT_THAT(error_of([&] { rule_in(text + "1,a,b,c,d,a,b,c,d,2"); }),
              AllOf(HasSubstr("line 10:"), HasSubstr("memory budget")));
  // Few transitions, but the diagram must remember three cells until it has read their partners.
  EXPECT_THROW(rule_in(text + "1,a,b,c,d,0,a,0,0,2\n1,a,b,c,d,0,0,b,0,3\n1,a,b,c,d,0,0,0,c,4\n"
                              "1,a,b,c,d,1,a,1,1,2\n1,a,b,c,d,1,1,b,1,3\n1,a,b,c,d,1,1,1,c,4",
                       "", 1 << 22),
               MemoryError);
  EXPECT_EQ(next_in(rule_in(text + "1,a,b,c,d,0,0,0,a,a"), {77, 77, 1, 0, 1, 2, 0, 0, 3}), 77);
}

Rule built_in(const std::string& name) {
  const std::string_view text = built_in_rule_file(name);
  return rule_in(std::string(text.substr(text.find('\n'))));
}

TEST(Table, WireWorldsHeadsPassOnAloneOrInPairs) {
  const Rule rule = built_in("WireWorld");
  EXPECT_TRUE(rule.is_isotropic());
  for (int index = 0; index < 1 << 18; index += 37) {
    std::array<std::uint8_t, 9> cells{};
    for (int i = 0; i < 9; ++i) cells[i] = index >> 2 * i & 3;
    const auto heads = std::ranges::count(cells, 1);
    const std::array<int, 4> expected{0, 2, 3, heads == 1 || heads == 2 ? 1 : 3};
    ASSERT_EQ(next_in(rule, cells), expected[cells[4]]);
  }
}

TEST(Table, LangtonsAntBuildsItsHighway) {
  Universe universe(soup_of({2}, 1, 1, 0), built_in("Langtons-Ant"));
  universe.advance(20000);
  const BigInt before = universe.population();
  universe.advance(BigInt(104) << 40);
  EXPECT_EQ(universe.population(), before + (BigInt(12) << 40));
}

}  // namespace
}  // namespace swarlife
