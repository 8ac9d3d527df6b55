#include "render/terminal_text.hpp"

#include <array>
#include <string_view>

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

}  // namespace

std::vector<std::string> as_text(const Raster& picture, Glyphs glyphs) {
  const std::string_view outside = glyphs == Glyphs::ascii ? "." : "·";
  const Size cell = pixels_per_character(glyphs);
  std::vector<std::string> lines(picture.height / cell.height);
  for (int top = 0; top < picture.height; top += cell.height) {
    for (int left = 0; left < picture.width; left += cell.width) {
      unsigned dots = 0;
      bool all_outside = true;
      for (int dot = 0; dot < cell.width * cell.height; ++dot) {
        const std::uint8_t pixel = picture.at(left + dot % cell.width, top + dot / cell.width);
        if (pixel != 0 && pixel <= full_shade) dots |= 1U << dot;
        all_outside = all_outside && pixel == beyond_grid;
      }
      lines[top / cell.height] += all_outside ? std::string(outside) : character_for(dots, glyphs);
    }
  }
  return lines;
}

}  // namespace swarlife::inline render
