#include "swarlife/raster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

namespace swarlife::inline render {
namespace {

/// `dots` has a bit for each pixel, in reading order.
std::string character_for(unsigned dots, Glyphs glyphs) {
  constexpr std::array<const char*, 4> blocks{" ", "▀", "▄", "█"};
  constexpr std::array<const char*, 4> ascii{" ", "\"", "o", "8"};
  if (glyphs != Glyphs::braille || dots == 0)
    return (glyphs == Glyphs::ascii ? ascii : blocks)[dots];
  // Unicode numbers the dots down the left, down the right, then along the bottom.
  constexpr std::array<unsigned, 8> braille_bits{0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
  unsigned code = 0;
  for (unsigned dot = 0; dot < braille_bits.size(); ++dot) {
    if ((dots >> dot & 1) != 0) code |= braille_bits[dot];
  }
  return {'\xe2', static_cast<char>(0xa0 | code >> 6), static_cast<char>(0x80 | (code & 0x3f))};
}

/// The pixel values of a character's dots and of the rest of it; 0 is the terminal's own colour.
struct Pen {
  std::uint8_t front = 0;
  std::uint8_t back = 0;

  bool operator==(const Pen&) const = default;
};

struct Character {
  unsigned dots = 0;
  Pen pen;
  bool is_outside = true;
};

Character character_at(const Raster& picture, int left, int top, Glyphs glyphs, bool in_colour) {
  const Size cell = pixels_per_character(glyphs);
  Character character;
  for (int dot = 0; dot < cell.width * cell.height; ++dot) {
    const std::uint8_t pixel = picture.at(left + dot % cell.width, top + dot / cell.width);
    character.is_outside = character.is_outside && pixel == beyond_grid;
    if (pixel == 0 || pixel == grid_line || pixel == beyond_grid) continue;
    // A half block can show two colours. Other characters show the lowest.
    if (in_colour && glyphs == Glyphs::blocks && character.dots != 0 &&
        pixel != character.pen.front) {
      character.pen.back = pixel;
      continue;
    }
    if (character.dots == 0 || pixel < character.pen.front) character.pen.front = pixel;
    character.dots |= 1U << dot;
  }
  return character;
}

std::string escape_for(Pen pen, const TextColours& colours) {
  std::string escape = "\x1b[0";
  for (const auto& [code, pixel] : {std::pair{38, pen.front}, {48, pen.back}}) {
    if (pixel == 0) continue;
    const auto [red, green, blue] = colours.palette[pixel];
    // The six steps of xterm's colour cube are 0, 95, 135, 175, 215 and 255.
    const auto step = [](int value) { return value < 48 ? 0 : std::max((value - 35) / 40, 1); };
    escape += colours.is_24_bit ? fmt::format(";{};2;{};{};{}", code, red, green, blue)
                                : fmt::format(";{};5;{}", code,
                                              16 + 36 * step(red) + 6 * step(green) + step(blue));
  }
  return escape + 'm';
}

}  // namespace

std::vector<std::string> as_text(const Raster& picture, Glyphs glyphs, const TextColours& colours) {
  const std::string_view outside = glyphs == Glyphs::ascii ? "." : "·";
  const Size cell = pixels_per_character(glyphs);
  const bool in_colour = !colours.palette.empty();
  std::vector<std::string> lines(picture.height / cell.height);
  for (int top = 0; top < picture.height; top += cell.height) {
    std::string& line = lines[top / cell.height];
    Pen pen;
    const auto take_up = [&](Pen next) {
      if (in_colour && std::exchange(pen, next) != next) line += escape_for(next, colours);
    };
    for (int left = 0; left < picture.width; left += cell.width) {
      const Character character = character_at(picture, left, top, glyphs, in_colour);
      const bool is_blank = character.dots == 0 && !character.is_outside;
      take_up(is_blank ? Pen{pen.front, 0} : character.pen);
      line += character.is_outside ? std::string(outside) : character_for(character.dots, glyphs);
    }
    take_up({});
  }
  return lines;
}

}  // namespace swarlife::inline render
