#include "swarlife/pattern.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "pattern/access.hpp"
#include "pattern/cell_hash.hpp"
#include "pattern/model.hpp"
#include "pattern/reshape.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

RC_GTEST_PROP(Pattern, MeasuresItsCells, ()) {
  const std::vector<Cell> cells = any_cells();
  const Model model = model_of(cells);
  const Pattern pattern = Pattern::from_cells(cells);
  RC_ASSERT(model_of(pattern.cells()) == model);
  RC_ASSERT(pattern.population().get_ui() == model.size());
  RC_ASSERT(pattern.empty() == model.empty());
  std::uint64_t hash = 0;
  for (const auto& [y, x] : model) {
    RC_ASSERT(pattern.alive(x, y));
    RC_ASSERT(pattern.alive(x + 1, y) == model.contains({y, x + 1}));
    hash = cell_hash::add(hash, cell_hash::moved(1, x, y));
  }
  RC_ASSERT(pattern.hash() == hash);
  RC_PRE(!cells.empty());
  const auto [left, right] =
      std::minmax_element(cells.begin(), cells.end(), [](Cell a, Cell b) { return a.x < b.x; });
  const std::int64_t top = model.begin()->first;
  const Box box{left->x, top, right->x - left->x + 1, model.rbegin()->first - top + 1};
  RC_ASSERT(static_cast<bool>(pattern.bounding_box() == box));
}

RC_GTEST_PROP(Pattern, EqualsOnlyTheSameCellsHoweverTheyAreAligned, ()) {
  std::vector<Cell> cells = any_cells();
  const Pattern pattern = Pattern::from_cells(cells);
  const Cell offset{within(100), within(100)};
  for (Cell& cell : cells) cell = {cell.x + offset.x, cell.y + offset.y};
  const Pattern moved_back = Pattern::from_cells(cells).translated(-offset.x, -offset.y);
  RC_ASSERT(static_cast<bool>(pattern == moved_back));
  const Cell flip{within(5), within(5)};
  const Pattern other = moved_back ^ Pattern::from_cells({&flip, 1});
  RC_ASSERT(static_cast<bool>(pattern != other));
}

RC_GTEST_PROP(Pattern, CropsAndCutsAnywhere, ()) {
  const Pattern pattern = *rc::gen::arbitrary<bool>()
                              ? Pattern::from_cells(any_cells())
                              : Pattern::soup(70 + within(69), 20 + within(19)).translated(-9, -5);
  const Cell first{within(70), within(40)};
  const int level = 6 + static_cast<int>(within(2));
  const std::int64_t side = std::int64_t{1} << level;
  Model expected = model_of(pattern.cells());
  std::erase_if(expected, [&](const auto& cell) {
    return cell.second < first.x || cell.second >= first.x + side || cell.first < first.y ||
           cell.first >= first.y + side;
  });
  RC_ASSERT(model_of(pattern.cropped({first.x, first.y, side, side}).cells()) == expected);
  const PlacedTree placed = PatternAccess::tree(pattern);
  Tree square = square_of(*placed.tree, first.x - placed.x, first.y - placed.y, level);
  RC_ASSERT(model_of(PatternAccess::make(std::move(square), first.x, first.y).cells()) == expected);
}

TEST(Pattern, HoldsAVastSharedTreeWithoutExpandingIt) {
  Tree tree;
  tree.root = tree.add_leaf(Block{1});
  for (; tree.level < 1000; ++tree.level) {
    tree.root = tree.add_node({tree.root, tree.root, tree.root, tree.root});
  }
  const Pattern lattice = PatternAccess::make(std::move(tree), 0, 0);
  const BigInt side = power_of_two(1000);
  EXPECT_EQ(lattice.population(), power_of_two(2 * 996));
  EXPECT_EQ(lattice.bounding_box(), (Box{0, 0, side - 15, side - 15}));
  EXPECT_EQ(lattice.cropped({1, 0, side, 32}).population(), 2 * (side / 16 - 1));
  EXPECT_TRUE(lattice.alive(side - 16, 32));
  EXPECT_THROW(static_cast<void>(lattice.cells()), Error);
}

TEST(Soup, DependsOnItsArgumentsAloneInEveryRelease) {
  EXPECT_EQ(Pattern::soup(200, 100, 0.5, 1).hash(), 2180716441865339190U);
  EXPECT_EQ(Pattern::soup(200, 100, 0.375, 0).hash(), 1480184348775571726U);
}

TEST(Soup, HasTheDensityAskedFor) {
  for (const double density : {0.0, 0.01, 0.3, 0.5, 0.9, 1.0}) {
    EXPECT_NEAR(Pattern::soup(1000, 1000, density).population().get_d() / 1e6, density, 0.002);
  }
  EXPECT_THROW(Pattern::soup(10, 10, 1.5), Error);
  EXPECT_THROW(Pattern::soup(0, 10), Error);
}

}  // namespace
}  // namespace swarlife
