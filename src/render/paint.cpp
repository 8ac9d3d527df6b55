#include "swarlife/raster.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "render/cell_shapes.hpp"
#include "support/numbers.hpp"

namespace swarlife::inline render {
namespace {

/// For each pixel along one axis: the rasteriser's pixel that it shows, and what an empty one is.
struct Axis {
  BigInt first_source;
  std::vector<int> sources;
  std::vector<std::uint8_t> blanks;
};

Axis lay_out(const BigInt& first_pixel, int length, Scale scale, std::int64_t grid_corner,
             std::int64_t grid_side) {
  constexpr int least_pixels_with_lines = 5;
  Axis axis;
  axis.first_source = floor_div(first_pixel, scale.pixels);
  const auto inset = static_cast<int>(floor_mod(first_pixel, scale.pixels));
  const BigInt grid_first = BigInt(grid_corner) >> scale.shift;
  const BigInt grid_last = BigInt(grid_corner + grid_side - 1) >> scale.shift;
  for (int pixel = inset; pixel < inset + length; ++pixel) {
    const BigInt source = axis.first_source + pixel / scale.pixels;
    const bool outside = grid_side != 0 && (source < grid_first || source > grid_last);
    const bool on_line = scale.pixels >= least_pixels_with_lines && pixel % scale.pixels == 0;
    const std::uint8_t inside = on_line ? grid_line : 0;
    axis.sources.push_back(pixel / scale.pixels);
    axis.blanks.push_back(outside ? beyond_grid : inside);
  }
  return axis;
}

Colour blend(Colour from, Colour to, double share) {
  const auto between = [&](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(std::lround(std::lerp(a, b, share)));
  };
  return {between(from.red, to.red), between(from.green, to.green), between(from.blue, to.blue)};
}

int difference(Colour a, Colour b) {
  return std::abs(a.red - b.red) + std::abs(a.green - b.green) + std::abs(a.blue - b.blue);
}

struct Inks {
  std::array<std::uint8_t, 256> of_state{};
  Palette palette = Palette(256);
};

/// A palette has room for 252 colours of states. Any more take the nearest.
Inks inks_of(const Rule& rule) {
  const std::vector<Colour> colours = rule.colours();
  Inks inks;
  std::vector<std::uint8_t> used;
  std::size_t next = 1;
  for (std::size_t state = 1; state < colours.size(); ++state) {
    const auto distance = [&](std::uint8_t ink) {
      return difference(inks.palette[ink], colours[state]);
    };
    const auto nearest = std::ranges::min_element(used, {}, distance);
    if (nearest != used.end() && (distance(*nearest) == 0 || next + 1 == inks.palette.size())) {
      inks.of_state[state] = *nearest;
      continue;
    }
    inks.palette[next] = colours[state];
    inks.of_state[state] = used.emplace_back(static_cast<std::uint8_t>(next));
    next = next + 1 == grid_line ? beyond_grid + 1 : next + 1;
  }
  return inks;
}

Raster inked(Raster states, const Rule& rule) {
  const Inks inks = inks_of(rule);
  for (std::uint8_t& pixel : states.pixels) pixel = inks.of_state[pixel];
  return states;
}

}  // namespace

bool is_drawn_in_colour(const Rule& rule) {
  return rule.states() > 2 || rule.family() == Rule::Family::table;
}

std::optional<Box> grid_worth_showing(const Grid& grid, const Box& cells) {
  if (!is_finite(grid) ||
      std::max(grid.width, grid.height) > 128 + 2 * std::max(cells.width, cells.height)) {
    return std::nullopt;
  }
  return Box{corner_of(grid).x, corner_of(grid).y, grid.width, grid.height};
}

int Scale::row_pixels() const {
  const double heights =
      shape == CellShape::square ? 1 : std::numbers::sqrt3 / (shape == CellShape::hexagon ? 2 : 1);
  return static_cast<int>(std::lround(pixels * heights));
}

Pixel Scale::pixel_of(const BigInt& x, const BigInt& y) const {
  if (shape == CellShape::square) return {to_pixels(x), to_pixels(y)};
  return {((2 * x - (shape == CellShape::hexagon ? y : 0)) * pixels) >> 1, y * row_pixels()};
}

Box in_pixels(const Box& box, Scale scale) {
  if (scale.shape != CellShape::square) {
    // Hexagons reach into the rows beside them, and triangles into the columns.
    const bool is_hexagonal = scale.shape == CellShape::hexagon;
    const int more_x = is_hexagonal ? 0 : (scale.pixels + 1) / 2;
    const int more_y = is_hexagonal ? (scale.row_pixels() + 5) / 6 : 0;
    const BigInt left = scale.pixel_of(box.x, end_y(box) - 1).x - more_x;
    const Pixel top_right = scale.pixel_of(end_x(box), box.y);
    return {left, top_right.y - more_y, top_right.x + more_x - left,
            box.height * scale.row_pixels() + 2 * more_y};
  }
  const auto end = [&](const BigInt& cell) -> BigInt {
    return scale.to_pixels(cell - 1) + scale.pixels;
  };
  const BigInt x = scale.to_pixels(box.x);
  const BigInt y = scale.to_pixels(box.y);
  return {x, y, end(box.x + box.width) - x, end(box.y + box.height) - y};
}

Scale fitting_scale(const Box& box, Size size, int most_pixels, CellShape shape) {
  const BigInt pixels = std::min<BigInt>(size.width / box.width, size.height / box.height);
  // Rows of hexagons are lower than those of squares.
  for (Scale scale{static_cast<int>(at_most(2 * pixels, most_pixels)), 0, shape};
       shape != CellShape::square && scale.pixels >= least_pixels_with_shape; --scale.pixels) {
    const Box touched = in_pixels(box, scale);
    if (touched.width <= size.width && touched.height <= size.height) return scale;
  }
  if (pixels > 0) return {static_cast<int>(at_most(pixels, most_pixels)), 0};
  const BigInt excess = std::max<BigInt>(box.width / size.width, box.height / size.height);
  // A box across an axis touches two pixels at any scale.
  for (Scale scale{1, std::max(bit_length(excess) - 1, 1)};; ++scale.shift) {
    const Box touched = in_pixels(box, scale);
    if (touched.width <= std::max(size.width, 2) && touched.height <= std::max(size.height, 2)) {
      return scale;
    }
  }
}

View view_centred_on(const Box& box, Scale scale, Size size) {
  const Box touched = in_pixels(box, scale);
  return {scale, size, touched.x - (size.width - touched.width) / 2,
          touched.y - (size.height - touched.height) / 2};
}

Raster paint(const Rasteriser& rasteriser, const Rule& rule, const View& view) {
  const Grid& grid = rule.grid();
  const auto draw = [&](const Viewport& viewport) {
    return is_drawn_in_colour(rule) ? inked(rasteriser.draw_states(viewport), rule)
                                    : rasteriser.draw(viewport);
  };
  if (view.scale.shape != CellShape::square) return paint_shapes(draw, grid, view);
  const Axis across = lay_out(view.x, view.size.width, view.scale, corner_of(grid).x, grid.width);
  const Axis down = lay_out(view.y, view.size.height, view.scale, corner_of(grid).y, grid.height);
  const Viewport viewport{across.first_source, down.first_source, view.scale.shift,
                          across.sources.back() + 1, down.sources.back() + 1};
  const Raster cells = draw(viewport);
  Raster picture(view.size.width, view.size.height);
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const std::uint8_t blank = std::max(across.blanks[x], down.blanks[y]);
      const std::uint8_t shade = cells.at(across.sources[x], down.sources[y]);
      picture.at(x, y) = blank == grid_line || shade == 0 ? blank : shade;
    }
  }
  return picture;
}

Theme theme_of(const Rule& rule) {
  const Colour ground = rule.colours()[0];
  const bool is_light =
      difference(ground, light_theme.background) < difference(ground, dark_theme.background);
  Theme theme = is_light ? light_theme : dark_theme;
  theme.background = ground;
  theme.line = blend(ground, theme.cell, 0.08);
  theme.outside = blend(ground, theme.cell, 0.2);
  return theme;
}

Palette palette_of(const Theme& theme, const Rule& rule) {
  Palette palette(128);
  for (int shade = 1; shade <= full_shade; ++shade) {
    palette[shade] = blend(theme.faint, theme.cell, (shade - 1.0) / (full_shade - 1));
  }
  if (is_drawn_in_colour(rule)) {
    constexpr int least_difference = 100;
    palette = inks_of(rule).palette;
    for (Colour& colour : palette) {
      if (theme.background != rule.colours()[0] &&
          difference(colour, theme.background) < least_difference) {
        colour = blend(colour, theme.cell, 0.3);
      }
    }
  }
  palette[0] = theme.background;
  palette[grid_line] = theme.line;
  palette[beyond_grid] = theme.outside;
  return palette;
}

}  // namespace swarlife::inline render
