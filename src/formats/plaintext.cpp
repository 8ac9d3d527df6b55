// Pictures with one row a line: .cells files, and dblife, which adds counts.

#include "formats/plaintext.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "formats/reading.hpp"
#include "formats/runs.hpp"
#include "formats/writing.hpp"
#include "pattern/reading_order.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// Blanks are dead cells in a picture that has no dots, and mere spacing in one that has.
/// So both readings are built until the first dot.
class PlaintextReader {
 public:
  PlaintextReader(Reading& reading, bool hash_is_live)
      : reading_(reading),
        input_(reading.input()),
        dotted_(input_, 2),
        spaced_(std::in_place, input_, 2),
        hash_is_live_(hash_is_live) {}

  void read() {
    while (input_.next()) {
      const std::string_view text = input_.text();
      if (is_comment_line(text) && !(hash_is_live_ && is_hash_row(text))) {
        read_comment(text);
      } else if (is_dblife_command(text)) {
        read_command();
      } else if (has_command_ && consists_of(text, "0123456789")) {
        skip_rows(text);
      } else {
        if (!text.empty()) read_row(text);
        ++y_;
      }
    }
    Pattern& pattern = reading_.document().pattern;
    pattern =
        spaced_ ? std::move(*spaced_).finish(-indentation_, 0) : std::move(dotted_).finish(0, 0);
    if (!has_comments_ && pattern.empty())
      throw Error("not a pattern: the picture has no live cell");
    if (has_inner_blanks_ && !spaced_) reading_.warn("the blanks between the cells were ignored");
  }

 private:
  void read_comment(std::string_view text) {
    const std::string_view line = trimmed(input_.verbatim());
    if (text[0] == '#' && is_picture_row(line) && has_any_of(line, ".") && !has_any_of(line, " ")) {
      reading_.warn(fmt::format("line {} is taken for a comment, not for a row of the picture",
                                input_.line()));
    }
    has_comments_ = true;
    reading_.add_comment_line();
  }

  /// The cells get Golly's coordinates: to Golly the line is an empty row.
  void read_command() {
    if (has_rows_) throw Error("dblife's cursor commands are supported only in front of the cells");
    has_comments_ = has_command_ = true;
    ++y_;
  }

  /// To dblife a count repeats what follows it, even the end of a line.
  void skip_rows(std::string_view digits) {
    std::int64_t count = 0;
    for (const char digit : digits) count = with_digit(count, digit);
    y_ = advanced(y_, count);
    if (std::exchange(has_row_counts_, true)) return;
    reading_.warn(
        "a count alone on a line is read as that many empty rows; Golly takes it for one");
  }

  void read_row(std::string_view text) {
    has_rows_ = true;
    if (text.find('.') != npos) spaced_.reset();
    has_inner_blanks_ = has_inner_blanks_ || text.find(' ') != npos;
    add_cells(dotted_, text, 0);
    if (!spaced_) return;
    indentation_ =
        std::min<std::int64_t>(indentation_, text.data() - input_.indented_text().data());
    add_cells(*spaced_, input_.indented_text(), 1);
  }

  void add_cells(RunBuilder& builder, std::string_view text, int blank_width) const {
    std::int64_t x = 0;
    std::int64_t count = 0;
    for (; !text.empty(); text.remove_prefix(1)) {
      const char c = text[0];
      const bool is_live =
          c != '.' && (live_letters.find(c) != npos || (c == '#' && hash_is_live_));
      if (is_live || c == '.') {
        const std::int64_t length = std::max<std::int64_t>(std::exchange(count, 0), 1);
        x = advanced(x, length);
        if (is_live) builder.add_run(x - length, y_, length);
      } else if (is_digit(c) && has_comments_ && (count > 0 || c != '0')) {
        count = with_digit(count, c);
      } else if (is_blank(c)) {
        x += blank_width;
      } else {
        fail_at_character(text, "a row of plaintext cells");
      }
    }
    if (count != 0) throw Error("the row is truncated: it ends in a count");
  }

  Reading& reading_;
  Input& input_;
  RunBuilder dotted_;
  std::optional<RunBuilder> spaced_;
  bool hash_is_live_;
  std::int64_t y_ = 0;
  std::int64_t indentation_ = std::numeric_limits<std::int64_t>::max();
  bool has_comments_ = false;
  bool has_command_ = false;
  bool has_rows_ = false;
  bool has_row_counts_ = false;
  bool has_inner_blanks_ = false;
};

}  // namespace

void read_plaintext(Reading& reading) { PlaintextReader(reading, false).read(); }

void read_hash_picture(Reading& reading) { PlaintextReader(reading, true).read(); }

void write_plaintext(TextBuffer& out, const Document& document, const Box& box) {
  // Other programs know the format by a first line that starts with `!`.
  if (document.comments.empty()) out.put("!\n");
  for (const std::string& comment : comment_lines(document.comments)) {
    out.put((comment.starts_with(' ') ? "! " : "!") + comment + '\n');
  }
  Cell next;
  const auto end_row = [&] {
    out.put(next.x == 0 ? ".\n" : "\n");
    next = {0, next.y + 1};
  };
  for_each_run<Block>(document.pattern, box.x, box.y, [&](Cell first, std::int64_t length, int) {
    while (next.y < first.y) end_row();
    for (; next.x < first.x + length; ++next.x) out.put(next.x < first.x ? '.' : 'O');
  });
  end_row();
}

}  // namespace swarlife
