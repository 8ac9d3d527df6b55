#pragma once

// Some lines can start a pattern or be mere talk: `...`, `###`, `Rule = B36/S23 works too`.
// What follows them tells which. Both searches leave the input where it is.

#include <cstddef>
#include <string_view>

#include "formats/input.hpp"

namespace swarlife {

/// `[M2]` or `#MCell`, which nothing else starts with.
bool starts_macrocell(std::string_view text);
bool starts_mcell(std::string_view text);

enum class Ahead { nothing, here, later };

/// Where the first pattern starts that leaves no doubt: an RLE header with cells behind it, RLE
/// in a code block, a macrocell or an MCell file. `text` is the current line.
Ahead find_sure_pattern(Input& input, std::string_view text);

struct PictureSurvey {
  /// Nothing but rows and comments follows, to the end of the file or the code block.
  bool is_clean = true;
  bool has_dots = false;
  bool has_hashes = false;
  /// Live cells that are not drawn with `#`.
  bool has_letters = false;
  /// Comments that start with `#`.
  bool has_remarks = false;
  /// 0 unless it follows the first at once.
  std::size_t second_row_width = 0;
};

/// Looks over the picture whose first row is `text`, the current line.
PictureSurvey survey_picture(Input& input, std::string_view text);

}  // namespace swarlife
