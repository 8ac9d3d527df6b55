#pragma once

#include <string>
#include <vector>

#include "render/picture.hpp"

namespace swarlife::inline render {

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
