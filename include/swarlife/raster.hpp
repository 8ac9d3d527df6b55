#pragma once

// Cells as pixels, for a program that shows them itself. swarlife/picture.hpp makes files.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "swarlife/rule.hpp"
#include "swarlife/storage.hpp"

namespace swarlife::inline render {

/// A byte for each pixel, row by row.
struct Raster {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;

  Raster(int columns, int rows)
      : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows) {}

  std::uint8_t& at(std::int64_t x, std::int64_t y) { return pixels[y * width + x]; }
  [[nodiscard]] std::uint8_t at(std::int64_t x, std::int64_t y) const {
    return pixels[y * width + x];
  }
};

/// Pixels that each cover 2^shift by 2^shift cells. (x, y) is the top-left one, so its first cell
/// is (x << shift, y << shift).
struct Viewport {
  BigInt x;
  BigInt y;
  int shift = 0;
  int width = 0;
  int height = 0;
};

/// A pixel is 0 without live cells, else from 1 up to this by their density.
constexpr std::uint8_t full_shade = 63;

/// Draws any part of one pattern at any zoom. It finds the density of every node once, so that a
/// picture takes time in proportion to its pixels. It may be shared between threads. Cells that
/// have no tree are read as they are drawn, in time that is in proportion to those in view.
class Rasteriser {
 public:
  explicit Rasteriser(const Pattern& pattern);

  /// From 16 cells a pixel on, a node counts for the pixel that holds its centre.
  [[nodiscard]] Raster draw(const Viewport& viewport) const;

  /// A pixel is the lowest state of its live cells; without any, that of its marks; else 0.
  [[nodiscard]] Raster draw_states(const Viewport& viewport) const;

 private:
  class Densities;
  class States;

  std::shared_ptr<const Densities> densities_;
  std::shared_ptr<const States> states_;  // Null for two states.
};

/// A place in a picture.
struct Pixel {
  BigInt x;
  BigInt y;
};

/// Smaller cells are drawn as squares.
constexpr int least_pixels_with_shape = 4;

/// A square of 2^shift cells takes a square of `pixels`. At least one of the two is 1.
struct Scale {
  int pixels = 1;
  int shift = 0;
  /// Hexagons and triangles are `pixels` apart in a row, which is least_pixels_with_shape at least.
  CellShape shape = CellShape::square;

  /// From one row of cells to the next, if `shift` is 0.
  [[nodiscard]] int row_pixels() const;

  /// Where a cell starts, or how far a move goes, in the scale's shape.
  [[nodiscard]] Pixel pixel_of(const BigInt& x, const BigInt& y) const;

  /// The pixel at which a square cell starts, or the pixels that a length takes, rounded down.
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

/// The largest scale, up to `most_pixels` a cell, at which `box` fits. It has the shape if that
/// leaves the cells large enough.
Scale fitting_scale(const Box& box, Size size, int most_pixels,
                    CellShape shape = CellShape::square);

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

enum class Glyphs { blocks, braille, ascii };

/// The pixels that one character shows.
constexpr Size pixels_per_character(Glyphs glyphs) {
  return glyphs == Glyphs::braille ? Size{2, 4} : Size{1, 2};
}

struct TextColours {
  Palette palette{};       ///< Empty for plain text.
  bool is_24_bit = false;  ///< Otherwise the nearest of xterm's 256 are used.
};

/// A picture from paint() as lines of UTF-8. Its size is a whole number of characters.
std::vector<std::string> as_text(const Raster& picture, Glyphs glyphs,
                                 const TextColours& colours = {});

}  // namespace swarlife::inline render
