#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <random>
#include <vector>

#include "ships/contact.hpp"
#include "ships/known_ships.hpp"
#include "swarlife/universe.hpp"

namespace swarlife {
namespace {

std::vector<Cell> cells_at(const Ship& ship, std::int64_t generation) {
  std::vector<Cell> cells;
  ship.for_each_cell(generation, [&](Cell cell) { cells.push_back(cell); });
  return cells;
}

bool flies_in(const Rule& rule, ShipKind kind) {
  const Ship ship{kind, {-3, 5}, 6};
  Universe universe(Pattern::from_cells(cells_at(ship, -2)), rule, 0, {.engine = "naive"});
  for (std::int64_t generation = -1; generation < 4; ++generation) {
    universe.advance(1);
    if (universe.pattern().cells() != cells_at(ship, generation)) return false;
  }
  return true;
}

bool within_two(const std::vector<Cell>& first, const std::vector<Cell>& second) {
  for (const Cell a : first) {
    for (const Cell b : second) {
      if (std::abs(a.x - b.x) <= 2 && std::abs(a.y - b.y) <= 2) return true;
    }
  }
  return false;
}

Ship random_ship(std::mt19937& random) {
  const auto within = [&](int range) { return static_cast<int>(random() % (2 * range)) - range; };
  return {static_cast<ShipKind>(random() % 2 == 0 ? random() % 4 : random() % ship_kinds),
          {within(10), within(10)},
          within(8)};
}

TEST(KnownShips, AreThoseThatFlyInTheRule) {
  for (const char* text :
       {"B3/S23", "B36/S23", "B38/S238", "B3/S2-i34q", "B37/S23", "B3/S235", "B2/S", "B03/S23"}) {
    const Rule rule = Rule::parse(text);
    const KnownShips known(rule);
    for (ShipKind kind = 0; kind < ship_kinds; ++kind) {
      EXPECT_EQ(known.has(kind), flies_in(rule, kind)) << text << " " << int{kind};
    }
  }
  for (ShipKind kind = 0; kind < ship_kinds; ++kind) EXPECT_TRUE(KnownShips(Rule()).has(kind));
  EXPECT_FALSE(KnownShips(Rule::parse("B2/S")).any());
}

TEST(KnownShips, RecogniseEveryPhaseAndNothingElse) {
  const KnownShips known{Rule()};
  for (ShipKind kind = 0; kind < ship_kinds; ++kind) {
    const Ship ship{kind, {100, -7}, -9};
    for (std::int64_t generation = 0; generation < ship_period; ++generation) {
      const std::uint64_t cells = ship.shape_at(generation).cells << 9;
      const Cell corner{ship.corner_at(generation).x - 1, ship.corner_at(generation).y - 1};
      const std::optional<Ship> found = known.recognise(cells, corner, generation);
      ASSERT_TRUE(found);
      EXPECT_EQ(found->normalised(), ship.normalised());
      EXPECT_FALSE(KnownShips(Rule::parse("B2/S")).recognise(cells, corner, generation));
      for (int bit = 0; bit < 64; ++bit) {
        EXPECT_FALSE(known.recognise(cells ^ std::uint64_t{1} << bit, corner, generation));
      }
    }
  }
  EXPECT_FALSE(known.recognise(0, {}, 0));
}

TEST(Contact, OfShipsIsExactAndOfPathsIsNeverLate) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 1500; ++trial) {
    const Ship a = random_ship(random);
    const Ship b = random_ship(random);
    const std::int64_t from = static_cast<int>(random() % 40) - 30;
    std::int64_t expected = no_contact;
    for (std::int64_t generation = from; generation < 130; ++generation) {
      if (!within_two(cells_at(a, generation), cells_at(b, generation))) continue;
      expected = generation;
      break;
    }
    ASSERT_EQ(first_contact(a, b, from), expected) << trial;
    const CellBox box = b.box_at(0);
    const Path loose = Path::periodic({box.x - 2, box.y - 2, box.width + 4, box.height + 4},
                                      move_of(b.kind), 4, 0);
    ASSERT_LE(first_contact(Path::of(a), loose, from), expected) << trial;
  }
}

TEST(Contact, WithAStillBoxHoldsAtAnyDistance) {
  constexpr std::int64_t far = std::int64_t{1} << 56;
  const Path glider = Path::of({0, {0, 0}, 0});
  const std::int64_t near = first_contact(glider, Path::still({20, 20, 2, 2}), 0);
  EXPECT_GT(near, 56);
  EXPECT_LE(near, 64);
  EXPECT_EQ(first_contact(glider, Path::still({20 + far, 20 + far, 2, 2}), 0), near + 4 * far);
  EXPECT_EQ(first_contact(glider, Path::still({20, 20, 2, 2}), 200), no_contact);
  EXPECT_EQ(first_contact(glider, Path::still({40, 20, 2, 2}), 0), no_contact);
}

}  // namespace
}  // namespace swarlife
