#pragma once

// What forums, chats, mail and web pages put around a pattern.

#include <cstddef>
#include <string>
#include <string_view>

namespace swarlife {

/// False only if the text has no mark and without_markup() would leave it as it is. Fast.
bool may_have_markup(std::string_view text);

struct Mark {
  enum class Kind {
    none,
    fence,       ///< Opens or closes a block of code: `[code]`, `</pre>`, three backticks.
    line_break,  ///< `<br>`, a written-out `\n` or a Unicode line separator.
    decoration,  ///< Any other known tag, a quotation mark or a single backtick.
  };

  Kind kind = Kind::none;
  std::size_t start = 0;
  std::size_t end = 0;
};

/// With no mark, `start` and `end` are the size of the text.
Mark first_mark(std::string_view text);

/// Text between marks, without `>` quoting, HTML entities, Markdown escapes and typography.
std::string without_markup(std::string_view text);

}  // namespace swarlife
