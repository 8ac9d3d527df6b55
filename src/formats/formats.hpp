#pragma once

// The formats that can be read, each with its test for the line that starts it.

#include <functional>
#include <span>
#include <string_view>

#include "formats/lookahead.hpp"
#include "formats/reading.hpp"

namespace swarlife {

/// What is known when a line that is no comment is met.
struct FormatClues {
  bool has_life_signature = false;      ///< `#Life 1.0x`
  bool has_block = false;               ///< `#P x y`
  bool has_xlife_tag = false;           ///< `#A`, `#C`, `#N`, `#O` or `#R`
  bool has_plaintext_comments = false;  ///< `!`
  bool has_states = false;              ///< The caller gave a rule with more than two.
  /// Whether the picture that the line starts is drawn with `#`. It has to look ahead.
  std::function<bool(std::string_view)> is_drawn_with_hashes{};

  /// Takes in a comment.
  void note(std::string_view comment);
};

struct InputFormat {
  std::string_view name;
  /// Takes the input from the pattern's first line on.
  void (*read)(Reading&);
  /// Whether the line names the format, so that it can be found in the middle of other text.
  bool (*is_announced_by)(std::string_view line);
  /// Whether the line looks like its first cells.
  bool (*has_cells_like)(std::string_view line, const FormatClues& clues);
};

/// The first that knows a line reads it.
std::span<const InputFormat> input_formats();

}  // namespace swarlife
