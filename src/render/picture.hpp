#pragma once

#include <cstdint>
#include <optional>
#include <vector>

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

/// Whether pictures show states in the rule's colours, rather than shades of density.
bool is_drawn_in_colour(const Rule& rule);

/// A picture's pixels are 0, the rasteriser's shades or the inks of a rule's colours, and these.
constexpr std::uint8_t grid_line = full_shade + 1;
constexpr std::uint8_t beyond_grid = full_shade + 2;

/// Large cells get lines between them.
Raster paint(const Rasteriser& rasteriser, const Rule& rule, const View& view);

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

/// What a rule's colours were chosen for: its state 0 as the background. It has colours.
Theme theme_of(const Rule& rule);

/// The colour of each value of a pixel. Its size is a power of two, and no pixel has the last.
using Palette = std::vector<Colour>;

/// A colour of the rule that would be lost on another background than its own is made to stand out.
Palette palette_of(const Theme& theme, const Rule& rule);

}  // namespace swarlife::inline render
