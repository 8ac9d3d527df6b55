#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "formats/parity.hpp"
#include "formats/reading.hpp"
#include "formats/rle_cells.hpp"
#include "formats/rle_header.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

bool is_invisible(std::string_view text) { return trimmed(without_markup(text)).empty(); }

bool are_one_rule(std::string_view a, std::string_view b) {
  return a == b || (is_rule(a) && is_rule(b) && Rule::find(a) == Rule::find(b));
}

/// In lower case, with blanks only in front of keys and remarks: `Pos = 1, 2; Foo` is `pos=1,2
/// foo`.
std::string packed_words(std::string_view text) {
  std::string words;
  bool is_apart = false;
  for (const char c : text) {
    const bool is_gap = is_blank(c) || c == ';';
    const bool starts_word = is_apart && (is_letter(c) || c == '#' || c == '(');
    if (starts_word && !words.ends_with('=')) words += ' ';
    if (!is_gap) words += to_lower(c);
    is_apart = is_gap || c == ',';
  }
  return words;
}

class RleReader {
 public:
  explicit RleReader(Reading& reading) : reading_(reading), input_(reading.input()) {}

  void read() {
    std::string_view text = read_heading();
    const Cell corner =
        header_ ? default_corner(reading_.document().rule.grid(), header_->width, header_->height)
                : Cell{};
    const auto [x, y] = position_.value_or(std::pair<BigInt, BigInt>(corner.x, corner.y));
    RleCells cells(reading_, x, y);
    bool closed = cells.decode(text);
    while (!closed && input_.next()) {
      text = input_.text();
      if (text.starts_with('#')) {
        if (!read_rule_line(text)) reading_.add_comment_line();
      } else {
        closed = cells.decode(text);
      }
    }
    if (!closed) cells.check_complete(header_.value_or(RleHeader{}));
    reading_.document().pattern = std::move(cells).finish();
    warn_of_ignored_rule();
    if (closed) read_closing_comments();
    reading_.find_rule();
    settle_parity(x, y);
  }

 private:
  /// (x, y) is the top-left corner of the data.
  void settle_parity(const BigInt& x, const BigInt& y) {
    Document& document = reading_.document();
    if (!reading_.has_given_rule()) document.rule = rule_in_turn(document);
    if (!document.rule.has_parity() || document.pattern.empty()) return;
    const Box box = hull(*document.pattern.bounding_box(), Box{x, y, 1, 1});
    const Cell move = move_into_phase(box, position_.has_value(), document);
    document.pattern = document.pattern.translated(move.x, move.y);
    if (position_ && move != Cell{}) {
      reading_.warn(fmt::format(
          "moved the pattern by ({}, {}), so that a block starts at its corner", move.x, move.y));
    }
  }

  /// Reads everything in front of the cells and returns the first of them.
  std::string_view read_heading() {
    while (input_.next()) {
      std::string_view text = input_.text();
      if (text.starts_with('#')) {
        read_directive(text);
      } else if (text.starts_with('!') && !header_) {
        reading_.add_comment_line();
      } else {
        if (starts_rle_header(text)) read_header(text);
        if (!text.empty()) return text;
      }
    }
    return {};
  }

  void read_header(std::string_view& text) {
    if (!header_) header_.emplace();
    const HeaderLine line = split_rle_header(text);
    if (line.width) header_->width = header_size(*line.width, "x");
    if (line.height) header_->height = header_size(*line.height, "y");
    text = line.cells;
    if (line.rule && line.rule->empty()) return read_wrapped_rule();
    if (line.rule) take_header_rule(*line.rule);
    if (!line.after_rule.empty()) {
      reading_.warn(fmt::format("ignored {} behind the rule", excerpt(line.after_rule)));
    }
  }

  /// Golly 3.3 takes a file's last rule. Golly 5.1 takes the first, and refuses a header behind it.
  void take_header_rule(std::string_view rule) {
    warn_of_two_rules(rule, rule_);
    rule_ = rule;
    reading_.set_rule(rule);
  }

  /// Returns whether the line gave a rule. As in Golly, only one that starts with `#r` can.
  bool read_rule_line(std::string_view text) {
    const std::optional<std::string_view> rule = rule_on_line(text);
    if (!rule || is_coordinate_pair(*rule)) return false;
    if (text[1] != 'r') {
      if (ignored_rule_.empty() && is_rule(*rule)) ignored_rule_ = *rule;
      return false;
    }
    warn_of_two_rules(rule_, *rule);
    if (rule_.empty()) reading_.set_rule(rule_ = *rule);
    return true;
  }

  void warn_of_two_rules(std::string_view taken, std::string_view other) {
    if (taken.empty() || other.empty() || reading_.has_given_rule() || has_two_rules_ ||
        are_one_rule(taken, other)) {
      return;
    }
    has_two_rules_ = true;
    reading_.warn(fmt::format(
        "the file gives two rules, on which Golly's versions differ; {} is used, not {}",
        excerpt(taken), excerpt(other)));
  }

  void warn_of_ignored_rule() const {
    if (ignored_rule_.empty() || reading_.has_given_rule() ||
        Rule::find(ignored_rule_) == reading_.document().rule) {
      return;
    }
    reading_.warn(fmt::format(
        "the rule {} on a #R line is ignored, as in Golly; in RLE only #r or the header gives one",
        excerpt(ignored_rule_)));
  }

  /// A mailer breaks a long header in front of the rule.
  void read_wrapped_rule() {
    const std::int64_t header_line = input_.line();
    if (input_.next() && is_rule(input_.text())) return take_header_rule(input_.text());
    input_.blame_line(header_line);
    throw Error("the header's rule is empty");
  }

  void read_directive(std::string_view text) {
    const Directive directive = directive_of(text);
    if (directive.tag == "cxrle") return read_position_and_generation(directive.value);
    if ((directive.tag == "p" || directive.tag == "r") && is_coordinate_pair(directive.value)) {
      if (std::exchange(has_old_position_, true)) return;
      return reading_.warn(
          fmt::format("the position in {} is ignored, as in Golly", excerpt(text)));
    }
    if (!read_rule_line(text)) reading_.add_comment_line();
  }

  void read_position_and_generation(std::string_view text) {
    const std::string words = packed_words(text);
    const auto value_of = [&](std::string_view key) -> std::optional<std::string_view> {
      std::size_t start = words.find(key);
      while (start != npos && start > 0 && is_letter(words[start - 1])) {
        start = words.find(key, start + 1);
      }
      if (start == npos) return std::nullopt;
      const std::string_view rest = std::string_view(words).substr(start + key.size());
      return rest.substr(0, std::min({rest.find(' '), rest.find("pos="), rest.find("gen=")}));
    };
    if (const auto generation = value_of("gen=")) {
      reading_.document().generation = parse_generation(*generation);
    }
    if (auto pair = value_of("pos=")) {
      if (pair->ends_with(',')) pair->remove_suffix(1);
      if (!is_coordinate_pair(*pair)) {
        throw Error(fmt::format("Pos needs two whole numbers, not {}", excerpt(*pair)));
      }
      const BigInt x = parse_integer(take_integer_text(*pair), "position");
      position_.emplace(x, parse_integer(take_integer_text(*pair), "position"));
    }
  }

  /// In a file, whatever follows the `!` is a comment. In a post it is the rest of the post.
  void read_closing_comments() {
    const bool is_file = !input_.is_wrapped();
    const auto next_line = [&] { return is_file ? input_.next_verbatim() : input_.next(); };
    const std::size_t end = input_.verbatim().find('!');
    const std::string_view remark = trimmed(input_.verbatim().substr(end + 1));
    if (is_file && end != npos && !is_invisible(remark)) reading_.add_comment(remark);
    for (bool is_rule_file = false; next_line();) {
      const std::string_view text = input_.text();
      is_rule_file = is_rule_file || (reading_.awaits_rule() && text.starts_with("@RULE"));
      if (is_rule_file) {
        reading_.add_rule_line(is_file ? input_.verbatim() : text);
      } else if (starts_rle_header(text)) {
        return reading_.note_second_pattern();
      } else if (text.starts_with('#')) {
        reading_.add_comment_line();
      } else if (is_file && !is_invisible(text)) {
        reading_.add_comment(input_.verbatim());
      }
    }
  }

  Reading& reading_;
  Input& input_;
  std::optional<RleHeader> header_;
  std::string rule_;
  std::string ignored_rule_;
  bool has_two_rules_ = false;
  bool has_old_position_ = false;
  std::optional<std::pair<BigInt, BigInt>> position_;
};

}  // namespace

void read_rle(Reading& reading) { RleReader(reading).read(); }

}  // namespace swarlife
