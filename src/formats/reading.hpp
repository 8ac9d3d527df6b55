#pragma once

// What the readers of all formats share.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "formats/input.hpp"
#include "formats/limits.hpp"
#include "rule/spelling.hpp"
#include "swarlife/io.hpp"
#include "swarlife/sources.hpp"

namespace swarlife {

/// A `#` line: `#CXRLE Pos=1,2` has the tag `cxrle`.
struct Directive {
  std::string tag;
  std::string_view value;
};

Directive directive_of(std::string_view line);

bool is_rule(std::string_view text);

/// The rule on a `#R` line, with or without a space after the R.
std::optional<std::string_view> rule_on_line(std::string_view line);

/// Removes a signed whole number, and blanks and one comma before it. Returns its text, if any.
std::string_view take_integer_text(std::string_view& text);

/// Whether the text is two whole numbers and nothing else.
bool is_coordinate_pair(std::string_view text);

/// A whole number of any size. `what` names it in the error.
BigInt parse_integer(std::string_view text, std::string_view what);

/// Digits, with commas between thousands or not.
BigInt parse_generation(std::string_view text);

constexpr bool is_state_letter(char c) { return c >= 'A' && c <= 'X'; }

/// The letters are the states 1 to 24, and the n-th prefix adds 24n.
constexpr int state_of(int prefix, char letter) { return 24 * prefix + letter - 'A' + 1; }

/// Appends a digit to the count in front of a run.
std::int64_t with_digit(std::int64_t count, char digit);

[[noreturn]] void fail_on_extent();

/// For a format that cannot be read once its lines have been run together.
[[noreturn]] void fail_on_lost_line_ends();

/// The position after a run.
inline std::int64_t advanced(std::int64_t position, std::int64_t length) {
  if (position + length > limits::extent) fail_on_extent();
  return position + length;
}

/// Throws the error for a character that does not belong at the start of `rest`.
[[noreturn]] void fail_at_character(std::string_view rest, std::string_view format);

/// Where Golly puts the top-left corner of an RLE of this size that names no position.
Cell default_corner(const Grid& grid, std::int64_t width, std::int64_t height);

/// A document on its way out of a file.
class Reading {
 public:
  /// `folder` is where the file lies, if it is one, and `bundle` the zip archive that it came in.
  Reading(Input& input, const ReadOptions& options, RowChoice rows, std::string folder = {},
          std::optional<RuleShelf> bundle = {});

  [[nodiscard]] Input& input() const { return input_; }
  [[nodiscard]] Document& document() { return document_; }

  /// The rows that the caller wants, once the rule is known; none means all.
  [[nodiscard]] std::optional<RowRange> wanted_rows() const;

  void warn(const std::string& message) const;

  /// Warns, once, that the current line starts a pattern that will not be read.
  void note_second_pattern();

  [[nodiscard]] bool has_given_rule() const { return options_.rule.has_value(); }

  /// Takes the file's rule, unless the caller gave one. A name may be that of a rule behind the
  /// cells, so until find_rule() only its grid is sure.
  void set_rule(std::string_view text);

  [[nodiscard]] bool awaits_rule() const { return awaited_rule_line_.has_value(); }

  /// Adds a line to the rule file that the pattern's own file holds.
  void add_rule_line(std::string_view line);

  /// Looks for the awaited rule, if there is one.
  void find_rule();

  /// Whether the file's rule is a History or Super rule.
  [[nodiscard]] bool has_marks() const { return has_marks_; }

  /// How many states the file may use, as far as is known.
  [[nodiscard]] int states() const;

  /// Whether `B` and `O` can be the `b` and `o` of an RLE, rather than states.
  [[nodiscard]] bool may_be_in_capitals() const;

  /// Throws Error on a state that the rule is known to lack.
  void require_state(int state) const;

  void add_comment(std::string_view text);

  /// Adds the current line, which starts with `#` or `!`, without its mark.
  void add_comment_line();

  /// Drops the cells outside the grid and the wanted rows.
  Document finish() &&;

 private:
  void apply_rule_to_states();

  Input& input_;
  const ReadOptions& options_;
  RowChoice rows_;
  Document document_;
  std::string folder_;
  std::optional<RuleShelf> bundle_;
  std::optional<std::string> rule_text_;
  std::optional<std::int64_t> awaited_rule_line_;
  std::string own_rule_file_;
  bool is_rule_guessed_ = false;  // The awaited rule has a well-known name, which stands in for it.
  bool has_marks_ = false;
  bool has_second_pattern_ = false;
};

// The readers. Each takes the input from the pattern's first line on.
void read_rle(Reading& reading);
void read_macrocell(Reading& reading);
void read_life_10x(Reading& reading);
void read_plaintext(Reading& reading);
/// Plaintext in which `#` is the live cell.
void read_hash_picture(Reading& reading);
void read_mcell(Reading& reading);
void read_apgcode(Reading& reading);

/// Finds the pattern in the input and runs the reader for its format.
void read_any_format(Reading& reading);

}  // namespace swarlife
