#include "render/picture.hpp"

#include <algorithm>
#include <cmath>

#include "rule/topology.hpp"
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
  const auto inset = static_cast<int>(
      mpz_fdiv_q_ui(axis.first_source.get_mpz_t(), first_pixel.get_mpz_t(), scale.pixels));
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

}  // namespace

std::optional<Box> grid_worth_showing(const Grid& grid, const Box& cells) {
  if (!is_finite(grid) ||
      std::max(grid.width, grid.height) > 128 + 2 * std::max(cells.width, cells.height)) {
    return std::nullopt;
  }
  return Box{corner_of(grid).x, corner_of(grid).y, grid.width, grid.height};
}

Box in_pixels(const Box& box, Scale scale) {
  const auto end = [&](const BigInt& cell) -> BigInt {
    return scale.to_pixels(cell - 1) + scale.pixels;
  };
  const BigInt x = scale.to_pixels(box.x);
  const BigInt y = scale.to_pixels(box.y);
  return {x, y, end(box.x + box.width) - x, end(box.y + box.height) - y};
}

Scale fitting_scale(const Box& box, Size size, int most_pixels) {
  const BigInt pixels = std::min<BigInt>(size.width / box.width, size.height / box.height);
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

Raster paint(const Rasteriser& rasteriser, const Grid& grid, const View& view) {
  const Axis across = lay_out(view.x, view.size.width, view.scale, corner_of(grid).x, grid.width);
  const Axis down = lay_out(view.y, view.size.height, view.scale, corner_of(grid).y, grid.height);
  const Raster cells = rasteriser.draw({across.first_source, down.first_source, view.scale.shift,
                                        across.sources.back() + 1, down.sources.back() + 1});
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

Palette palette_of(const Theme& theme) {
  Palette palette{theme.background};
  for (int shade = 1; shade <= full_shade; ++shade) {
    const auto blend = [&](std::uint8_t Colour::*channel) {
      return static_cast<std::uint8_t>(std::lround(
          std::lerp(theme.faint.*channel, theme.cell.*channel, (shade - 1.0) / (full_shade - 1))));
    };
    palette[shade] = {blend(&Colour::red), blend(&Colour::green), blend(&Colour::blue)};
  }
  palette[grid_line] = theme.line;
  palette[beyond_grid] = theme.outside;
  return palette;
}

}  // namespace swarlife::inline render
