#include <rapidcheck/gtest.h>

#include <algorithm>

#include "pattern/state_tree.hpp"
#include "states/harness.hpp"

namespace swarlife {
namespace {

const Box window{-40, -40, 80, 80};

Pattern row_of(const std::vector<std::uint8_t>& states) {
  return Pattern::from_bitmap(states, std::ssize(states));
}

Pattern any_shifted_states(int states) {
  return any_states(states, between(1, 30), between(1, 30))
      .translated(between(-20, 20), between(-20, 20));
}

RC_GTEST_PROP(States, EveryViewAgreesWithTheBitmap, ()) {
  const Pattern pattern = any_shifted_states(256);
  const std::vector<std::uint8_t> bytes = pattern.bitmap(window);
  std::vector<CellState> cells;
  std::vector<BigInt> counts(*std::max_element(bytes.begin(), bytes.end()) + 1);
  for (int i = 0; i < std::ssize(bytes); ++i) {
    if (bytes[i] == 0) continue;
    cells.push_back({i % 80 - 40, i / 80 - 40, bytes[i]});
    ++counts[bytes[i]];
  }
  RC_ASSERT(static_cast<bool>(pattern.cell_states() == cells));
  RC_ASSERT(static_cast<bool>(pattern.state_counts() == counts));
  RC_ASSERT(pattern.highest_state() + 1 == std::ssize(counts));
  RC_ASSERT(pattern.population().get_ui() == cells.size());
  for (const Pattern& copy :
       {Pattern::from_cell_states(cells), pattern_of(state_tree_of(pattern))}) {
    RC_ASSERT(static_cast<bool>(copy == pattern));
    RC_ASSERT(copy.hash() == pattern.hash());
  }
  for (const CellState& cell : std::span(cells).first(std::min<std::size_t>(cells.size(), 3))) {
    RC_ASSERT(pattern.state(cell.x, cell.y) == cell.state);
    RC_ASSERT(static_cast<bool>(pattern.in_state(cell.state).population() == counts[cell.state]));
  }
}

RC_GTEST_PROP(States, TheAlgebraWorksCellByCell, ()) {
  const Rule rule = Rule::parse(one_of<std::string>({"LifeSuper", "/2/26"}));
  const Pattern a = any_shifted_states(26).under(rule);
  const Pattern b = any_shifted_states(26).under(rule);
  const auto lives = [&](int state) { return rule.has_marks() ? state % 2 == 1 : state != 0; };
  const auto over = [&](int low, int top) {
    return lives(top) || (top != 0 && !lives(low)) ? top : low;
  };
  const auto left = a.bitmap(window);
  const auto right = b.bitmap(window);
  const auto holds = [&](const Pattern& result, auto expected) {
    std::vector<std::uint8_t> bytes(left.size());
    std::transform(left.begin(), left.end(), right.begin(), bytes.begin(), expected);
    const Pattern model = Pattern::from_bitmap(bytes, 80).translated(-40, -40).under(rule);
    return result.same_states(model) && result.live() == model.live();
  };
  RC_ASSERT(holds(a | b, over));
  RC_ASSERT(holds(a & b, [&](int x, int y) { return lives(y) ? x : 0; }));
  RC_ASSERT(holds(a - b, [&](int x, int y) { return lives(y) ? 0 : x; }));
  RC_ASSERT(holds(a ^ b, [&](int x, int y) { return over(lives(y) ? 0 : x, lives(x) ? 0 : y); }));
  RC_ASSERT(holds(a.painted(b, 6).under(rule), [&](int x, int y) { return lives(y) ? 6 : x; }));
  const Box part{-5, -9, 17, 12};
  RC_ASSERT(a.cropped(part).bitmap(window) ==
            (Pattern::from_bitmap(a.bitmap(part), 17).translated(-5, -9)).bitmap(window));
  RC_ASSERT(a.oriented(Orientation::rot270).state(-3, 2) == a.state(2, 3));
}

TEST(States, CountInTheHashAndInEquality) {
  EXPECT_NE(row_of({1, 2}), row_of({2, 1}));
  EXPECT_NE(row_of({1, 2}), row_of({1, 1}));
  EXPECT_NE(row_of({1, 2}).hash(), row_of({1, 1}).hash());
  EXPECT_EQ(row_of({1, 2}).painted(row_of({0, 1}), 1).hash(), row_of({1, 1}).hash());
  EXPECT_EQ(row_of({1, 2, 200}).hash(), 2052865374828541744U);  // Checkpoints hold it.
}

TEST(States, MarksAreNoPartOfThePopulationBoxOrHash) {
  const Pattern marked = row_of({2, 1, 4, 3, 6}).under(Rule::parse("LifeHistory"));
  const Pattern plain = row_of({0, 1, 0, 1});
  EXPECT_EQ(marked, plain);
  EXPECT_FALSE(marked.same_states(plain));
  EXPECT_EQ(marked.hash(), plain.hash());
  EXPECT_EQ(marked.bounding_box(), plain.bounding_box());
  EXPECT_EQ(marked.occupied().population(), 5);
  EXPECT_TRUE(marked.under(Rule()).same_states(plain));
  EXPECT_THROW(marked | row_of({2}), Error);
}

TEST(States, ARuleDropsTheMarksThatItLacksAndRefusesOtherStates) {
  const Pattern super = row_of({4, 9, 10}).under(Rule::parse("LifeSuper"));
  EXPECT_TRUE(super.under(Rule::parse("LifeHistory")).same_states(row_of({4, 1})));
  EXPECT_THAT(error_of([] { return row_of({3}).under(Rule::parse("/2/3")); }),
              testing::HasSubstr("state 3, but /2/3 has only 0 to 2"));
  EXPECT_THROW(Universe(row_of({2})), Error);
}

TEST(States, FindAndReplaceTellStatesApart) {
  const Pattern field = row_of({1, 2, 0, 0, 2, 1, 0, 0, 1, 2, 0, 0, 1, 1});
  EXPECT_EQ(field.find(row_of({1, 2})).cells(), (std::vector<Cell>{{0, 0}, {8, 0}}));
  EXPECT_EQ(field.find(row_of({1, 1})).cells(), (std::vector<Cell>{{12, 0}}));
  EXPECT_EQ(field.replaced(row_of({1, 2}), row_of({5})),
            row_of({5, 0, 0, 0, 2, 1, 0, 0, 5, 0, 0, 0, 1, 1}));
}

TEST(States, AreCountedWithoutExpandingWhatIsShared) {
  StateTree tree;
  tree.root = tree.add_leaf({1, 2, 2});
  for (; tree.level < 104; ++tree.level) tree.root = tree.add_node({tree.root, 0, 0, tree.root});
  const BigInt copies = BigInt(1) << 100;
  EXPECT_EQ(pattern_of(tree).state_counts(), (std::vector<BigInt>{0, copies, 2 * copies}));
}

}  // namespace
}  // namespace swarlife
