#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <iterator>

#include "pattern/access.hpp"
#include "pattern/model.hpp"
#include "support/numbers.hpp"
#include "swarlife/swarlife.hpp"

namespace swarlife {
namespace {

/// A shift that is odd, and often beyond 64 bits.
BigInt far_offset() { return (BigInt(within(9)) << *rc::gen::element(0, 40, 300)) + within(99); }

/// The cells, in a tree that lies anywhere against them.
Pattern misaligned(std::vector<Cell> cells) {
  const Cell offset{within(100), within(100)};
  for (Cell& cell : cells) cell = {cell.x - offset.x, cell.y - offset.y};
  return Pattern::from_cells(cells).translated(offset.x, offset.y);
}

Pattern typed(std::string_view rle) {
  const Pattern pattern = read_text(rle).pattern;
  const Box box = *pattern.bounding_box();
  return pattern.translated(-box.x, -box.y);
}

RC_GTEST_PROP(Algebra, CombinesAsSetsDo, ()) {
  const std::vector<Cell> first = any_cells();
  std::vector<Cell> second = any_cells();
  second.insert(second.end(), first.begin(), first.begin() + std::ssize(first) / 2);
  const BigInt x = far_offset();
  const BigInt y = far_offset();
  const Pattern a = misaligned(first).translated(x, y);
  const Pattern b = misaligned(second).translated(x, y);
  const auto agrees = [&](const Pattern& result, auto operation) {
    Model expected;
    operation(model_of(first), model_of(second), std::inserter(expected, expected.end()));
    return model_of(result.translated(-x, -y).cells()) == expected;
  };
  RC_ASSERT(agrees(a | b, std::ranges::set_union));
  RC_ASSERT(agrees(a & b, std::ranges::set_intersection));
  RC_ASSERT(agrees(a - b, std::ranges::set_difference));
  RC_ASSERT(agrees(a ^ b, std::ranges::set_symmetric_difference));
}

RC_GTEST_PROP(Algebra, KeepsDistantPartsApart, ()) {
  const Pattern near = misaligned(any_cells());
  const Pattern far =
      misaligned(any_cells()).translated(-power_of_two(500) + within(99), far_offset());
  const Pattern both = near | far;
  RC_ASSERT(static_cast<bool>(both.population() == near.population() + far.population()));
  RC_ASSERT(static_cast<bool>(both - far == near));
  RC_ASSERT(static_cast<bool>((both & far) == far));
  RC_ASSERT((near & far).empty());
}

RC_GTEST_PROP(Algebra, OrientsEachCellAndTheBox, ()) {
  const std::vector<Cell> cells = any_cells();
  const Pattern pattern = misaligned(cells);
  for (const Orientation orientation : all_orientations) {
    std::vector<Cell> expected = cells;
    for (Cell& cell : expected) cell = oriented(cell, orientation);
    const Pattern turned = pattern.oriented(orientation);
    RC_ASSERT(model_of(turned.cells()) == model_of(expected));
    if (cells.empty()) continue;
    RC_ASSERT(
        static_cast<bool>(turned.bounding_box() == oriented(*pattern.bounding_box(), orientation)));
  }
}

bool lies_at(const Model& model, const Model& part, Cell place, int margin) {
  for (const auto& [y, x] : part) {
    for (int i = 0, side = 2 * margin + 1; i < side * side; ++i) {
      const Cell near{x + i % side - margin, y + i / side - margin};
      if (model.contains({near.y + place.y, near.x + place.x}) != part.contains({near.y, near.x})) {
        return false;
      }
    }
  }
  return true;
}

RC_GTEST_PROP(Algebra, FindsAndReplacesWhereASearchByCellsDoes, ()) {
  const std::int64_t reach = *rc::gen::element<std::int64_t>(1, 3, 50);
  std::vector<Cell> part(3 + within(2));
  std::vector<Cell> replacement(3 + within(3));
  for (Cell& cell : part) cell = {7 + within(reach), within(reach)};
  for (Cell& cell : replacement) cell = {within(reach), within(reach) - 5};
  std::vector<Cell> cells = any_cells();
  for (int copy = 0; copy < 12; ++copy) {
    const Cell place{within(20 * reach), within(20 * reach)};
    for (const Cell cell : part) cells.push_back({cell.x + place.x, cell.y + place.y});
  }
  const int margin = 1 + static_cast<int>(within(1));
  const Model model = model_of(cells);
  Model places;
  Model replaced = model;
  for (const auto& [y, x] : model) {
    const Cell place{x - part[0].x, y - part[0].y};
    if (!lies_at(model, model_of(part), place, margin)) continue;
    places.emplace(place.y, place.x);
    for (const Cell cell : part) replaced.erase({cell.y + place.y, cell.x + place.x});
  }
  for (const auto& [y, x] : places) {
    for (const Cell cell : replacement) replaced.emplace(cell.y + y, cell.x + x);
  }
  const BigInt x = far_offset();
  const Pattern pattern = misaligned(cells).translated(x, 0);
  RC_ASSERT(model_of(pattern.find(misaligned(part), margin).translated(-x, 0).cells()) == places);
  const Pattern result = pattern.replaced(misaligned(part), misaligned(replacement), margin);
  RC_ASSERT(model_of(result.translated(-x, 0).cells()) == replaced);
}

RC_GTEST_PROP(Algebra, GoesToABitmapAndBack, ()) {
  const Pattern pattern = Pattern::soup(90, 300, 0.3, within(99)).translated(-9, -5);
  const CellBox box{within(20), within(20), 70 + within(69), 150 + within(149)};
  std::vector<std::uint8_t> bitmap = pattern.bitmap(to_box(box));
  const Pattern kept = pattern.cropped(to_box(box)).translated(-box.x, -box.y);
  std::vector<std::uint8_t> expected(box.width * box.height);
  for (const Cell cell : kept.cells()) expected[cell.y * box.width + cell.x] = 1;
  RC_ASSERT(static_cast<bool>(bitmap == expected));
  RC_ASSERT(static_cast<bool>(Pattern::from_bitmap(bitmap, box.width) == kept));
}

RC_GTEST_PROP(Boxes, ActAsTheirCellsDo, ()) {
  const CellBox a{within(4), within(4), 2 + within(3), 2 + within(3)};
  const CellBox b{within(4), within(4), 2 + within(3), 2 + within(3)};
  std::vector<Cell> in_either;
  std::vector<Cell> in_both;
  for (int i = 0; i < 20 * 20; ++i) {
    const Cell cell{i % 20 - 10, i / 20 - 10};
    const bool in_a = contains(a, cell.x, cell.y);
    const bool in_b = contains(b, cell.x, cell.y);
    if (in_a || in_b) in_either.push_back(cell);
    if (in_a && in_b) in_both.push_back(cell);
  }
  const auto box_of = [](const std::vector<Cell>& cells) {
    return Pattern::from_cells(cells).bounding_box().value_or(Box{});
  };
  RC_ASSERT(static_cast<bool>(to_box(intersection(a, b)) == box_of(in_both)));
  RC_ASSERT(static_cast<bool>(intersection(to_box(a), to_box(b)) == box_of(in_both)));
  RC_ASSERT(overlap(a, b) == !in_both.empty());
  RC_ASSERT(contains(a, b) == (is_empty(b) || intersection(a, b) == b));
  if (!in_either.empty()) RC_ASSERT(static_cast<bool>(to_box(hull(a, b)) == box_of(in_either)));
}

TEST(Algebra, WorksOnAGunAtAVastGeneration) {
  Universe universe(read_text("gosper-gun").pattern);
  universe.advance(30 * power_of_two(100));
  const Pattern gun = universe.pattern();
  const Pattern moved = gun.oriented(Orientation::swap_xy).translated(77, 3);
  EXPECT_EQ((gun | moved).population(), 2 * gun.population() - (gun & moved).population());
  Universe glider(typed("bo$2bo$3o!"));
  BigInt found;
  Pattern rest = gun;
  for (int phase = 0; phase < 4; ++phase, glider.advance(1)) {
    found += gun.find(glider.pattern()).population();
    rest = rest.replaced(glider.pattern(), {});
  }
  EXPECT_EQ(found, power_of_two(100));
  EXPECT_EQ(rest, read_text("gosper-gun").pattern);
  EXPECT_LT(storage_bytes(rest), 1000);
}

TEST(Algebra, KeepsNothingThatAResultDoesNotNeed) {
  const Pattern large = Pattern::soup(600, 600).oriented(Orientation::flip_x);
  EXPECT_LT(storage_bytes(large.cropped({-300, 300, 10, 10})), 400);
  Pattern edited = typed("o!");
  for (int i = 1; i < 5000; ++i) edited = (edited | edited.translated(-1, 1)) - edited;
  EXPECT_EQ(edited, typed("o!").translated(-4999, 4999));
  EXPECT_LT(storage_bytes(edited), 400);
  Pattern line = typed("o!");
  for (int i = 0; i < 60; ++i) line = line | line.translated(3 * power_of_two(i), 0);
  EXPECT_EQ(line.population(), power_of_two(60));
  EXPECT_LT(storage_bytes(line), 20'000);
}

TEST(Algebra, RefusesWhatItCannotDo) {
  const Pattern cell = typed("o!");
  EXPECT_THROW(cell | cell.translated(power_of_two(5000), 0), Error);
  EXPECT_EQ(cell - cell.translated(power_of_two(1'000'000), 0), cell);
  EXPECT_THROW(static_cast<void>(cell.find({})), Error);
  EXPECT_THROW(static_cast<void>(cell.find(cell, -1)), Error);
  EXPECT_THROW(static_cast<void>(cell.find(cell, 512)), Error);
  EXPECT_THROW(static_cast<void>(cell.bitmap({0, 0, 1 << 20, 1 << 20})), Error);
  EXPECT_THROW(Pattern::from_bitmap(std::vector<std::uint8_t>(5), 2), Error);
  EXPECT_THROW(parse_orientation("rot45"), Error);
}

TEST(Algebra, NamesOrientationsAndPhases) {
  EXPECT_EQ(typed("2o$o!").oriented(parse_orientation("rcw")).translated(1, 0), typed("2o$bo!"));
  EXPECT_EQ(oriented(Cell{2, 1}, parse_orientation("rot90")), (Cell{1, -2}));
  EXPECT_EQ(apgcode_body(typed("bo$2bo$3o!").translated(power_of_two(99), 0)), "153");
}

TEST(RuleFacts, FollowTheTableAndNotTheSpelling) {
  EXPECT_TRUE(Rule::parse("B2-a/S12").is_isotropic());
  EXPECT_FALSE(Rule::parse("B2/S34H").is_isotropic());
  EXPECT_TRUE(Rule::parse("B03/S23").alternates());
  EXPECT_FALSE(Rule::parse("B03/S238").alternates());
  EXPECT_EQ(Rule::parse("23/36:T9,9").without_grid().text(), "B36/S23");
  EXPECT_EQ(Rule::parse("23/36:T9,9").without_grid(), Rule::parse("HighLife"));
}

}  // namespace
}  // namespace swarlife
