#pragma once

// What the lines of a picture look like.

#include <string_view>

#include "support/text.hpp"

namespace swarlife {

/// `#` is live as well in a picture that has none of these.
constexpr std::string_view live_letters = "Oo*Xx@";

constexpr bool is_picture_row(std::string_view text) { return consists_of(text, "Oo*Xx@#. \t"); }

/// A line such as `#..#`, which may be a row or a comment.
constexpr bool is_hash_row(std::string_view text) {
  return text.starts_with('#') && consists_of(text, "#. \t");
}

/// A line such as `12k5h@!`, with which dblife moves its cursor to the picture's corner.
constexpr bool is_dblife_command(std::string_view text) {
  const std::string_view moves = text.substr(0, text.find('!'));
  return consists_of(moves, "0123456789hjkl@ \t") &&
         (moves.find_first_of("hjkl") != npos ? text.find_first_of("0123456789@") != npos
                                              : text.starts_with("@!"));
}

}  // namespace swarlife
