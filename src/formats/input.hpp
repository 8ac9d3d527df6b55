#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "formats/lines.hpp"
#include "formats/markup.hpp"
#include "support/text.hpp"

namespace swarlife {

/// Asks the readers that can to keep the cells in a temporary file.
struct Spooling {
  double most_bytes = 0;         ///< Of cells there.
  std::uint64_t file_bytes = 0;  ///< Of the input; 0 for a pipe.
};

/// The lines of a pattern without whatever was put around them, and the memory budget for it.
/// Readers throw Error with the bare cause; whoever started them adds the file and line().
class Input {
 public:
  Input(ByteSource bytes, std::uint64_t budget, const WarningHandler& warn = {},
        Delivery delivery = Delivery::buffered);

  /// The lines after this one, for limits::prose_bytes. Use it up before this input moves on.
  Input preview();

  /// False at the end of the file, or of the code block that holds the pattern.
  bool next();

  /// Moves to the next line of the file, markup and all.
  bool next_verbatim();

  [[nodiscard]] std::string_view text() const { return trimmed(text_); }
  [[nodiscard]] std::string_view indented_text() const { return text_; }

  /// The line as it was written. Comments are taken from here.
  [[nodiscard]] std::string_view verbatim() const { return verbatim_; }

  [[nodiscard]] std::int64_t line() const;

  [[nodiscard]] bool has_more_at_hand() const { return lines_.has_more_at_hand(); }

  /// Makes line() name an earlier line, before an error about that one.
  void blame_line(std::int64_t number) { blamed_line_ = number; }

  /// The fences of code blocks passed so far.
  [[nodiscard]] std::int64_t fences() const { return fences_; }

  /// Whether there was markup before the pattern started.
  [[nodiscard]] bool is_wrapped() const { return is_wrapped_; }

  /// Keeps the current line, with `text` as its text, while the format is not yet known.
  /// Returns its index among the kept lines.
  std::size_t keep(std::string_view text);

  /// Replaces a kept line by several.
  void split_kept(std::size_t index, const std::vector<std::string>& pieces);

  /// next() will deliver the kept lines again and go on to the end of their code block.
  void start_pattern();

  /// next() will go on to the end of the file.
  void read_past_block();

  /// Throws MemoryError unless a pattern that has grown to `bytes` fits in the budget.
  void check_pattern_size(std::uint64_t bytes) const;

  [[nodiscard]] std::uint64_t budget() const { return budget_; }

  void set_spooling(Spooling spooling) { spooling_ = spooling; }
  [[nodiscard]] bool spools() const { return spooling_.most_bytes > 0; }
  [[nodiscard]] bool may_spool(double bytes) const;
  void check_spooled_size(std::uint64_t bytes) const;

  /// Counts a comment against the limit.
  void count_comment(std::string_view comment);

 private:
  struct KeptLine {
    std::int64_t number;
    std::string text;
    std::string verbatim;
  };

  Input(ByteSource bytes, const Input& previewed);

  bool next_kept();
  bool take_segment();

  std::uint64_t budget_;
  Spooling spooling_;
  LineSplitter lines_;
  std::string_view text_;
  std::string_view verbatim_;
  std::string_view rest_of_line_;
  std::string cleaned_;
  std::deque<KeptLine> kept_;
  std::uint64_t comment_bytes_ = 0;
  std::int64_t fences_ = 0;
  std::int64_t blamed_line_ = 0;
  bool has_segments_ = false;
  bool fence_ahead_ = false;
  bool is_wrapped_ = false;
  bool started_ = false;
  bool replaying_ = false;
  bool closed_ = false;
};

constexpr bool is_comment_line(std::string_view text) {
  return text.starts_with('#') || text.starts_with('!');
}

}  // namespace swarlife
