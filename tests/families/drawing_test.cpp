#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "swarlife/raster.hpp"
#include "swarlife/swarlife.hpp"

namespace swarlife {
namespace {

/// The live pixels in each row of a picture of one cell.
std::vector<int> widths_of_cell(const char* rule_text, const BigInt& x, const BigInt& y) {
  const Rule rule = Rule::parse(rule_text);
  const Box box{x, y, 1, 1};
  const Size size{90, 90};
  const View view = view_centred_on(box, fitting_scale(box, size, 40, rule.cell_shape()), size);
  const Raster picture = paint(Rasteriser(read_text("o!").pattern.translated(x, y)), rule, view);
  std::vector<int> widths;
  for (int row = 0; row < picture.height; ++row) {
    const auto* const first = &picture.pixels[static_cast<std::size_t>(row) * picture.width];
    const auto width = std::count(first, first + picture.width, full_shade);
    if (width > 0) widths.push_back(static_cast<int>(width));
  }
  return widths;
}

TEST(CellShapes, AHexagonStandsOnACorner) {
  for (const BigInt& y : {BigInt(0), BigInt(-7), BigInt(1) << 90}) {
    const std::vector<int> widths = widths_of_cell("B2/S34H", -3, y);
    EXPECT_NEAR(widths.size(), 40 * 2 / std::sqrt(3), 3);
    EXPECT_LT(std::max(widths.front(), widths.back()), 6);
    EXPECT_NEAR(widths[widths.size() / 3], 40, 1);
    EXPECT_NEAR(widths[2 * widths.size() / 3], 40, 1);
  }
}

TEST(CellShapes, ATrianglePointsDownWhereTheSumIsEven) {
  const std::vector<int> down = widths_of_cell("B45/S34L", -3, 5);
  const std::vector<int> up = widths_of_cell("B45/S34L", -3, -6);
  EXPECT_GT(down.front(), 74);
  EXPECT_LT(down.back(), 4);
  EXPECT_LT(up.front(), 4);
  EXPECT_GT(up.back(), 74);
}

}  // namespace
}  // namespace swarlife
