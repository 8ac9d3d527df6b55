// Finds where a pattern starts and which format it has, from the content alone.

#include <fmt/core.h>

#include <optional>
#include <string>
#include <utility>

#include "formats/apgcode.hpp"
#include "formats/formats.hpp"
#include "formats/limits.hpp"
#include "formats/lookahead.hpp"
#include "formats/plaintext.hpp"
#include "formats/reading.hpp"
#include "formats/rle_header.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

using Reader = void (*)(Reading&);

Reader reader_for_signature(std::string_view text) {
  for (const InputFormat& format : input_formats()) {
    if (format.is_announced_by(text)) return format.read;
  }
  return nullptr;
}

class Recogniser {
 public:
  explicit Recogniser(Reading& reading) : reading_(reading), input_(reading.input()) {
    clues_.has_states = reading.states() > 2;
    clues_.is_drawn_with_hashes = [this](std::string_view text) {
      const PictureSurvey picture =
          may_look_ahead() ? survey_picture(input_, text) : PictureSurvey{};
      return picture.has_hashes && !picture.has_letters;
    };
  }

  void read() {
    const Reader reader = find_reader();
    if (reader == read_hash_picture && doubtful_comment_line_ != 0) {
      reading_.warn(fmt::format("line {} is taken for a comment, not for a row of the picture",
                                doubtful_comment_line_));
    }
    input_.start_pattern();
    try {
      reader(reading_);
    } catch (const MemoryError&) {
      throw;
    } catch (const Error& error) {
      if (prose_line_ == 0 || is_sure_) throw;
      fail_on_prose(fmt::format(", and neither does line {}: {}", first_line_, error.what()));
    }
    if (prose_line_ == 0) return;
    reading_.warn(fmt::format("skipped the text in front of the pattern, from line {}: {}",
                              prose_line_, prose_));
  }

 private:
  Reader find_reader() {
    while (input_.next()) {
      if (std::exchange(fences_, input_.fences()) != input_.fences()) {
        after_prose_ = hashes_are_comments_ = false;
      }
      first_line_ = input_.line();
      if (const Reader reader = examine(input_.text())) return reader;
    }
    if (clues_.has_life_signature) return read_life_10x;
    if (joined_post_ && joined_post_->has_cells) return split_joined_post();
    if (prose_line_ != 0) fail_on_prose("");
    throw Error(has_comments_ ? "the file has comments but no pattern: it is empty or truncated"
                              : "the file is empty");
  }

  Reader examine(std::string_view text) {
    if (text.empty()) {
      // In plaintext a blank line is a row.
      if (clues_.has_plaintext_comments) input_.keep(text);
      return nullptr;
    }
    Reader reader = reader_for_signature(text);
    if (reader == nullptr && is_comment_line(text) && !starts_hash_picture(text)) {
      note_comment(text);
      return nullptr;
    }
    if (reader == nullptr && !after_prose_) reader = reader_for_cells(text);
    if (reader != nullptr && believes(reader, text)) {
      if (reader == read_rle && !starts_rle_header(text) && follows_joined_header()) {
        split_joined_post();
      }
      input_.keep(input_.indented_text());
      return reader;
    }
    // A chat puts the speaker's name in front. Line numbers would be taken for counts.
    const std::size_t header = reader == nullptr ? find_rle_header(text) : npos;
    if (header != npos && !consists_of(text.substr(0, header), "0123456789. \t") &&
        believes(read_rle, text.substr(header))) {
      note_prose(text.substr(0, header));
      input_.keep(text.substr(header));
      return read_rle;
    }
    note_prose(text);
    return nullptr;
  }

  /// Each look costs up to limits::prose_bytes of reading.
  bool may_look_ahead() {
    constexpr int most_looks = 100;
    return looks_++ < most_looks;
  }

  /// A line that may also be talk starts the pattern only if no sure pattern follows it.
  bool believes(Reader reader, std::string_view text) {
    const bool is_header = reader == read_rle && starts_rle_header(text);
    is_sure_ = reader == read_macrocell || reader == read_mcell || clues_.has_life_signature ||
               (reader == read_rle && !is_header && has_any_of(text, "$0123456789"));
    if (is_sure_) return true;
    // The attribute `x="1"` of a tag comes as `x=`.
    const bool is_attribute = prose_line_ != 0 && text.size() == 2 && is_header;
    if (is_attribute || (is_svg_ && find_rle_header(text) == npos)) return false;
    // A page mentions many apgcodes, in tags that make a code block of each.
    if (is_web_page_ && reader == read_apgcode) return false;
    if (!may_look_ahead()) return true;
    const Ahead ahead = find_sure_pattern(input_, text);
    is_sure_ = ahead == Ahead::here;
    if (ahead == Ahead::nothing) return !is_header || !split_rle_header(text).has_remark;
    if (is_sure_) return true;
    // Of several code blocks, the first that has cells is read.
    return fences_ > 0 && !is_header && !consists_of(text, ". \t") && is_alone_in_block(text);
  }

  bool is_alone_in_block(std::string_view text) {
    if (looks_like_apgcode(text) || looks_like_rle_data(text)) return true;
    for (Input scout = input_.preview(); scout.next() && scout.fences() == fences_;) {
      if (find_rle_header(scout.text()) != npos) return false;
    }
    return true;
  }

  bool starts_hash_picture(std::string_view text) {
    if (!is_hash_row(text) || after_prose_ || hashes_are_comments_ || clues_.has_life_signature ||
        clues_.has_block || !may_look_ahead()) {
      return false;
    }
    const PictureSurvey picture = survey_picture(input_, text);
    hashes_are_comments_ = !picture.is_clean || picture.has_letters;
    if (hashes_are_comments_) return false;
    // Beside other comments, `#` and `#####` are more likely their frame.
    if (!(has_hash_comments_ || picture.has_remarks) ||
        (has_any_of(text, ".") && !has_any_of(text, " ")) ||
        (picture.has_dots && picture.second_row_width == text.size())) {
      return true;
    }
    doubtful_comment_line_ = input_.line();
    return false;
  }

  void note_comment(std::string_view text) {
    const Directive directive = directive_of(text);
    const bool had_life_signature = clues_.has_life_signature;
    clues_.note(text);
    const bool is_name = name_key(text.substr(0, 6)) == "name" && text[0] == '!';
    if (is_name || clues_.has_life_signature != had_life_signature) after_prose_ = false;
    has_comments_ = true;
    has_hash_comments_ = has_hash_comments_ || text[0] == '#';
    // A bare tag keeps the reader of pictures from taking this line for a row.
    const std::size_t index = input_.keep(is_hash_row(text) ? "#C" : text);
    if (const std::size_t header = text[0] == '#' ? find_rle_header(text) : npos; header != npos) {
      const std::string_view cells = split_rle_header(text.substr(header)).cells;
      const bool follows_words =
          header > static_cast<std::size_t>(directive.value.data() - text.data());
      joined_post_ = {std::string(text), index, input_.line(), !cells.empty(),
                      (follows_words || !cells.empty()) && !has_any_of(cells, "!")};
    }
  }

  [[nodiscard]] bool follows_joined_header() const {
    return joined_post_ && joined_post_->is_open && joined_post_->line + 1 == input_.line();
  }

  Reader split_joined_post() {
    reading_.warn(fmt::format("line {} is read as comments and a header that were run together",
                              joined_post_->line));
    input_.split_kept(joined_post_->index, lines_run_together(joined_post_->text));
    is_sure_ = true;
    return read_rle;
  }

  void note_prose(std::string_view text) {
    hashes_are_comments_ = false;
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
    is_svg_ = is_svg_ || (text.starts_with("<svg") &&
                          (prose_line_ == input_.line() || prose_.starts_with("'<?xml")));
    is_web_page_ = is_web_page_ || lowercase(text.substr(0, 14)) == "<!doctype html";
    if (is_web_page_ && text.find(".swarlife-census") != npos) {
      throw Error("not a pattern file but a census; paste one of its codes to open that object");
    }
    after_prose_ = !text.ends_with(':');
    prose_bytes_ += text.size();
    if (prose_bytes_ > limits::prose_bytes) {
      fail_on_prose(" within 1 MiB, which is the limit for the text in front of one");
    }
  }

  [[nodiscard]] Reader reader_for_cells(std::string_view text) const {
    for (const InputFormat& format : input_formats()) {
      if (format.has_cells_like(text, clues_)) return format.read;
    }
    return nullptr;
  }

  [[noreturn]] void fail_on_prose(std::string_view detail) {
    input_.blame_line(prose_line_);
    if (is_svg_) throw Error("not a pattern file but an SVG picture");
    if (is_web_page_ && detail.empty())
      throw Error("not a pattern file but a web page without one");
    std::string names;
    for (const InputFormat& format : input_formats())
      names.append(names.empty() ? "" : ", ") += format.name;
    throw Error(
        fmt::format("{} starts no pattern in a known format ({}){}", prose_, names, detail));
  }

  /// The last comment that holds an RLE header. Comments often quote other patterns, so it counts
  /// only if nothing else is found, or if cells without a header go on from it.
  struct JoinedPost {
    std::string text;
    std::size_t index = 0;
    std::int64_t line = 0;
    bool has_cells = false;
    bool is_open = false;
  };

  Reading& reading_;
  Input& input_;
  std::string prose_;
  std::int64_t prose_line_ = 0;
  std::uint64_t prose_bytes_ = 0;
  std::int64_t first_line_ = 0;
  std::int64_t doubtful_comment_line_ = 0;
  std::int64_t fences_ = 0;
  int looks_ = 0;
  std::optional<JoinedPost> joined_post_;
  /// Cells without a header are not believed after prose, which may be their damaged first line.
  bool after_prose_ = false;
  /// If a mere guess fails after prose, the file is more likely no pattern than a damaged one.
  bool is_sure_ = false;
  bool is_svg_ = false;
  bool is_web_page_ = false;
  bool hashes_are_comments_ = false;
  bool has_comments_ = false;
  bool has_hash_comments_ = false;
  FormatClues clues_;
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
  Recogniser(reading).read();
  check_rest(reading);
}

}  // namespace swarlife
