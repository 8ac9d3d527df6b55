#include "render/cell_shapes.hpp"

#include <cmath>
#include <vector>

#include "support/numbers.hpp"

namespace swarlife::inline render {
namespace {

// Both take a point in the widths and heights of cells.

/// The one with the nearest centre. Each row lies half a cell left of the one above.
Cell hexagon_at(double x, double y) {
  Cell nearest;
  double least = 2;
  for (const double row : {std::floor(y - 0.5), std::floor(y + 0.5)}) {
    const double column = std::floor(x + row / 2);
    const double across = x + row / 2 - column - 0.5;
    const double down = y - row - 0.5;
    const double distance = across * across + 0.75 * down * down;
    if (distance >= least) continue;
    least = distance;
    nearest = {static_cast<std::int64_t>(column), static_cast<std::int64_t>(row)};
  }
  return nearest;
}

/// A triangle's base is two columns wide.
Cell triangle_at(double x, double y) {
  const Cell cell{static_cast<std::int64_t>(x), static_cast<std::int64_t>(y)};
  const double across = x - std::floor(x) - 0.5;
  const double down = y - std::floor(y);
  const double half_width = (cell.x + cell.y) % 2 == 0 ? 1 - down : down;
  return std::abs(across) <= half_width ? cell : Cell{cell.x + (across < 0 ? -1 : 1), cell.y};
}

/// Which of `count` lines from `first` on lie beyond a side of the grid.
std::vector<bool> lines_outside(const BigInt& first, int count, std::int64_t corner,
                                std::int64_t side) {
  std::vector<bool> outside(count);
  for (int i = 0; i < count && side != 0; ++i)
    outside[i] = first + i < corner || first + i >= corner + side;
  return outside;
}

}  // namespace

Raster paint_shapes(const std::function<Raster(const Viewport&)>& draw, const Grid& grid,
                    const View& view) {
  constexpr int least_pixels_with_lines = 8;
  const Scale scale = view.scale;
  const bool is_hexagonal = scale.shape == CellShape::hexagon;
  // The cells are drawn from an even one above and left of the view.
  const BigInt top = 2 * floor_div(view.y, 2 * scale.row_pixels()) - 2;
  const BigInt left = 2 * floor_div(view.x - scale.pixel_of(0, top).x, 2 * scale.pixels) - 2;
  const Pixel origin = scale.pixel_of(left, top);
  const double inset_x = (view.x - origin.x).get_d() + 0.5;
  const double inset_y = (view.y - origin.y).get_d() + 0.5;
  const int rows = view.size.height / scale.row_pixels() + 7;
  const int columns = view.size.width / scale.pixels + 7 + (is_hexagonal ? rows / 2 : 0);
  const Raster cells = draw({left, top, 0, columns, rows});
  const std::vector<bool> outside_x = lines_outside(left, columns, corner_of(grid).x, grid.width);
  const std::vector<bool> outside_y = lines_outside(top, rows, corner_of(grid).y, grid.height);
  const auto cell_at = [&](int x, int y) {
    return (is_hexagonal ? hexagon_at : triangle_at)((inset_x + x) / scale.pixels,
                                                     (inset_y + y) / scale.row_pixels());
  };
  Raster picture(view.size.width, view.size.height);
  std::vector<Cell> above;
  above.reserve(picture.width);
  for (int x = 0; x < picture.width; ++x) above.push_back(cell_at(x, -1));
  for (int y = 0; y < picture.height; ++y) {
    Cell before = cell_at(-1, y);
    for (int x = 0; x < picture.width; ++x) {
      const Cell cell = cell_at(x, y);
      const bool is_on_line =
          scale.pixels >= least_pixels_with_lines && (cell != before || cell != above[x]);
      const bool is_outside = outside_x[cell.x] || outside_y[cell.y];
      picture.at(x, y) = is_outside   ? beyond_grid
                         : is_on_line ? grid_line
                                      : cells.at(cell.x, cell.y);
      before = above[x] = cell;
    }
  }
  return picture;
}

}  // namespace swarlife::inline render
