#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "render/rasteriser.hpp"
#include "swarlife/rule.hpp"

namespace swarlife::inline render {

/// A square of 2^shift cells takes a square of `pixels`. At least one of the two is 1.
struct Scale {
  int pixels = 1;
  int shift = 0;

  /// The pixel at which a cell starts, or the pixels that a length takes, rounded down.
  [[nodiscard]] BigInt to_pixels(const BigInt& cells) const { return (cells * pixels) >> shift; }

  bool operator==(const Scale&) const = default;
};

struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
};

/// What a picture shows. (x, y) is its top-left pixel, counted from the corner of cell (0, 0).
struct View {
  Scale scale;
  Size size;
  BigInt x;
  BigInt y;
};

/// The whole of a bounded grid, unless `cells` would be lost in it.
std::optional<Box> grid_worth_showing(const Grid& grid, const Box& cells);

/// The pixels that `box` touches.
Box in_pixels(const Box& box, Scale scale);

/// The largest scale, up to `most_pixels` a cell, at which `box` fits.
Scale fitting_scale(const Box& box, Size size, int most_pixels);

View view_centred_on(const Box& box, Scale scale, Size size);

/// A picture's pixels are the rasteriser's shades, and these.
constexpr std::uint8_t grid_line = full_shade + 1;
constexpr std::uint8_t beyond_grid = full_shade + 2;

/// Large cells get lines between them.
Raster paint(const Rasteriser& rasteriser, const Grid& grid, const View& view);

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  bool operator==(const Colour&) const = default;
};

struct Theme {
  Colour background;
  Colour line;
  Colour outside;
  Colour faint;  ///< The lowest density.
  Colour cell;
  Colour text;
  Colour accent;
};

constexpr Theme light_theme{{255, 255, 255}, {230, 234, 239}, {214, 219, 227}, {140, 178, 228},
                            {16, 34, 66},    {52, 62, 78},    {37, 99, 235}};
constexpr Theme dark_theme{{13, 17, 23},    {29, 35, 45},    {44, 51, 63},  {40, 96, 158},
                           {222, 243, 255}, {190, 200, 214}, {96, 165, 250}};

using Palette = std::array<Colour, 128>;

Palette palette_of(const Theme& theme);

}  // namespace swarlife::inline render
