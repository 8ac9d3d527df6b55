#include <gtest/gtest.h>

#include <bitset>
#include <set>

#include "analysis/symmetry.hpp"
#include "error_of.hpp"
#include "swarlife/search.hpp"

namespace swarlife {
namespace {

using Place = std::pair<std::int64_t, std::int64_t>;
using Places = std::set<Place>;

Places places_of(const Pattern& pattern) {
  Places places;
  for (const Cell cell : pattern.cells()) places.emplace(cell.x, cell.y);
  return places;
}

/// apgsearch's layouts, spelled out one by one.
Places images_of(std::string_view name, std::int64_t x, std::int64_t y) {
  const std::int64_t e = name.ends_with('4') ? -1 : 0;
  if (name == "C1") return {{x, y}};
  if (name == "C2_2") return {{x, y}, {-x, -1 - y}};
  if (name.starts_with("C2")) return {{x, y}, {e - x, e - y}};
  if (name.starts_with("C4")) return {{x, y}, {y, e - x}, {e - x, e - y}, {e - y, x}};
  if (name == "D2_+1") return {{x, y}, {x, -y}};
  if (name == "D2_+2") return {{x, y}, {x, -1 - y}};
  if (name == "D4_+2") return {{x, y}, {-1 - x, y}, {x, -y}, {-1 - x, -y}};
  if (name.starts_with("D4_+")) return {{x, y}, {e - x, y}, {x, e - y}, {e - x, e - y}};
  Places places;
  if (x >= y) places = {{x, y}, {y, x}};
  if (x <= y && name.starts_with("D4_x")) places.insert({{x, e - y}, {y, e - x}});
  for (const auto& [a, b] : Places(places)) {
    if (name != "D2_x") places.emplace(e - a, e - b);
    if (name.starts_with("D8")) places.insert({{e - a, b}, {a, e - b}});
  }
  return places;
}

TEST(Hashsoup, StartsWithTheBitsOfTheSha256) {
  std::string bits(32, '0');
  for (const Cell cell : hashsoup("test0").cells()) {
    if (cell.y < 2) bits[16 * cell.y + cell.x] = '1';
  }
  EXPECT_EQ(bits, std::bitset<32>(0x590c9f84).to_string());
  EXPECT_EQ(hashsoup("@test0"), hashsoup("test0"));
}

TEST(Hashsoup, LaysOutTheSameBitsInTheSquareSymmetries) {
  const std::vector<std::string_view> names = soup_symmetries();
  for (const std::string_view name : std::span(names).first(20)) {
    Places expected;
    for (const auto& [x, y] : places_of(hashsoup("k_abc7"))) {
      if (name[0] == 'C' || name[0] == 'D') {
        expected.merge(images_of(name, x, y));
      } else {
        const int width = 256 / (name[0] - '0');
        expected.emplace((16 * y + x) % width, (16 * y + x) / width);
      }
    }
    EXPECT_EQ(places_of(hashsoup("k_abc7", name)), expected) << name;
  }
}

TEST(Hashsoup, TurnsC2_2ForTheSeedsOfVersion4) {
  const Pattern half = hashsoup("l_abc7");
  EXPECT_EQ(hashsoup("l_abc7", "C2_2"),
            half | half.oriented(Orientation::rot180).translated(-1, 0));
}

TEST(Hashsoup, KnowsCataloguesOtherNames) {
  const Pattern plain = hashsoup("k_abc7");
  EXPECT_EQ(hashsoup("k_abc7", "G1"), plain);
  EXPECT_EQ(hashsoup("k_abc7", "H4_+2"), hashsoup("k_abc7", "D4_+2"));
  EXPECT_EQ(hashsoup("k_abc7", "10x10"), plain.cropped({0, 0, 10, 10}));
  const Pattern inflated = hashsoup("k_abc7", "iiC1");
  EXPECT_EQ(inflated.population(), 16 * plain.population());
  for (const Cell cell : inflated.cells()) EXPECT_TRUE(plain.alive(cell.x / 4, cell.y / 4));
  for (const int skew : {0, 1, 2}) {
    EXPECT_EQ(hashsoup("k_abc7", "D2_+1_gO1s" + std::to_string(skew)),
              plain | plain.oriented(Orientation::flip_y).translated(-skew, -2));
  }
}

TEST(Hashsoup, HasTheSymmetriesOfHexagons) {
  const Rule rule = Rule::parse("B2/S34H");
  EXPECT_EQ(hashsoup("k_abc7", "C1", rule), hashsoup("k_abc7").oriented(Orientation::flip_x));
  const std::map<std::string, int> orders{{"D2_x", 2}, {"D2_xo", 2}, {"C3_1", 3}, {"C6", 6},
                                          {"D6_1", 6}, {"D6_1o", 6}, {"D12", 12}};
  for (const auto& [name, order] : orders) {
    const CellRows soup = rows_of(hashsoup("k_abc7", name, rule));
    EXPECT_EQ(
        std::ranges::count_if(symmetries_of(rule),
                              [&](const Symmetry& symmetry) { return symmetry(soup) == soup; }),
        order)
        << name;
  }
}

TEST(Hashsoup, NamesTheSymmetriesWhenGivenAnother) {
  EXPECT_NE(error_of([] { hashsoup("a", "C3"); }).find("D8_4"), std::string::npos);
}

TEST(RandomSeed, IsNewEachTime) {
  EXPECT_EQ(random_seed().size(), 14);
  EXPECT_NE(random_seed(), random_seed());
}

}  // namespace
}  // namespace swarlife
