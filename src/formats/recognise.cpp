// Finds where a pattern starts and which format it has, from the content alone.

#include <fmt/core.h>

#include <utility>

#include "formats/apgcode.hpp"
#include "formats/limits.hpp"
#include "formats/reading.hpp"
#include "formats/rle_header.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

constexpr std::string_view picture_characters = ".oO*X \t";

using Reader = void (*)(Reading&);

bool has_any_of(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != npos;
}

/// Words like `bob` and bare numbers do not count.
bool looks_like_rle_data(std::string_view text) {
  const std::string_view runs = text.substr(0, text.find('!'));
  if (consists_of(runs, "0123456789bo$BO.A \t") && has_any_of(runs, "$")) {
    return has_any_of(runs, "oOA");
  }
  return consists_of(runs, "0123456789bo \t") && has_any_of(runs, "bo") &&
         has_any_of(text, "0123456789!");
}

/// The formats that announce themselves, so that they can be found in the middle of other text.
Reader reader_for_signature(std::string_view text) {
  if (std::string_view rest = text; take_prefix(rest, "[m2]")) return read_macrocell;
  if (std::string_view rest = text; take_prefix(rest, "#mcell")) return read_mcell;
  return starts_rle_header(text) ? read_rle : nullptr;
}

class Recogniser {
 public:
  explicit Recogniser(Reading& reading) : reading_(reading), input_(reading.input()) {}

  Reader find_reader() {
    while (input_.next()) {
      if (std::exchange(fences_, input_.fences()) != input_.fences()) after_prose_ = false;
      if (const Reader reader = examine(input_.text())) {
        if (prose_line_ != 0) {
          reading_.warn(fmt::format("skipped the text in front of the pattern, from line {}: {}",
                                    prose_line_, prose_));
        }
        return reader;
      }
    }
    if (has_life_signature_) return read_life_10x;
    if (prose_line_ != 0) fail_on_prose();
    throw Error(has_comments_ ? "the file has comments but no pattern: it is empty or truncated"
                              : "the file is empty");
  }

 private:
  Reader examine(std::string_view text) {
    if (text.empty()) {
      // In plaintext a blank line is a row.
      if (has_plaintext_comments_) input_.keep(text);
      return nullptr;
    }
    Reader reader = reader_for_signature(text);
    if (reader == nullptr && is_comment_line(text)) {
      note_comment(text);
      return nullptr;
    }
    if (reader == nullptr && !after_prose_) reader = reader_for_cells(text);
    if (reader != nullptr) {
      input_.keep(input_.indented_text());
      return reader;
    }
    // A chat puts the speaker's name in front. Line numbers would be taken for counts.
    const std::size_t header = find_rle_header(text);
    if (header != npos && !consists_of(text.substr(0, header), "0123456789. \t")) {
      note_prose(text.substr(0, header));
      input_.keep(text.substr(header));
      return read_rle;
    }
    note_prose(text);
    return nullptr;
  }

  void note_comment(std::string_view text) {
    const Directive directive = directive_of(text);
    const bool is_life =
        text[0] == '#' && directive.tag == "life" && directive.value.starts_with("1.0");
    const bool is_name = name_key(text.substr(0, 6)) == "name" && text[0] == '!';
    if (is_life || is_name) after_prose_ = false;
    has_comments_ = true;
    has_life_signature_ = has_life_signature_ || is_life;
    has_block_ = has_block_ || (directive.tag == "p" && is_coordinate_pair(directive.value));
    has_plaintext_comments_ = has_plaintext_comments_ || text[0] == '!';
    input_.keep(text);
  }

  void note_prose(std::string_view text) {
    // The heading of a code block on a phpBB forum.
    if (text.size() < 20 && (name_key(text) == "codeselectall" || name_key(text) == "code")) {
      after_prose_ = false;
      return;
    }
    if (text.find('\0') != npos) throw Error("not a pattern file: it holds binary data");
    if (prose_line_ == 0) {
      prose_line_ = input_.line();
      prose_ = excerpt(text);
    }
    after_prose_ = !text.ends_with(':');
    prose_bytes_ += text.size();
    if (prose_bytes_ > limits::prose_bytes) fail_on_prose();
  }

  [[nodiscard]] Reader reader_for_cells(std::string_view text) const {
    if (has_life_signature_) return read_life_10x;
    if (looks_like_apgcode(text)) return read_apgcode;
    const bool is_picture = consists_of(text, picture_characters);
    if (has_block_ && is_picture) return read_life_10x;
    if (has_plaintext_comments_) return read_plaintext;
    if (looks_like_rle_data(text)) return read_rle;
    return is_picture ? read_plaintext : nullptr;
  }

  [[noreturn]] void fail_on_prose() {
    input_.blame_line(prose_line_);
    throw Error(
        fmt::format("{} starts no pattern in a known format (RLE, macrocell, Life 1.05 or "
                    "1.06, plaintext, MCell, apgcode)",
                    prose_));
  }

  Reading& reading_;
  Input& input_;
  std::string prose_;
  std::int64_t prose_line_ = 0;
  std::uint64_t prose_bytes_ = 0;
  std::int64_t fences_ = 0;
  /// Cells without a header are not believed after prose, which may be their damaged first line.
  bool after_prose_ = false;
  bool has_comments_ = false;
  bool has_life_signature_ = false;
  bool has_block_ = false;
  bool has_plaintext_comments_ = false;
};

/// Reads to the very end, which also checks the gzip checksum.
void check_rest(Reading& reading) {
  Input& input = reading.input();
  input.read_past_block();
  while (input.next()) {
    if (reader_for_signature(input.text()) != nullptr || looks_like_rle_data(input.text())) {
      reading.note_second_pattern();
    }
  }
}

}  // namespace

void read_any_format(Reading& reading) {
  const Reader reader = Recogniser(reading).find_reader();
  reading.input().start_pattern();
  reader(reading);
  check_rest(reading);
}

}  // namespace swarlife
