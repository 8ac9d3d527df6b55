#include <fmt/core.h>

#include <optional>
#include <utility>

#include "formats/reading.hpp"
#include "formats/rle_cells.hpp"
#include "formats/rle_header.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

bool is_invisible(std::string_view text) { return trimmed(without_markup(text)).empty(); }

class RleReader {
 public:
  explicit RleReader(Reading& reading) : reading_(reading), input_(reading.input()) {}

  void read() {
    std::string_view text = read_heading();
    const Cell corner =
        header_ ? default_corner(reading_.document().rule.grid(), header_->width, header_->height)
                : Cell{};
    RleCells cells(reading_, position_ ? position_->first : corner.x,
                   position_ ? position_->second : corner.y);
    bool closed = cells.decode(text);
    while (!closed && input_.next()) {
      text = input_.text();
      if (text.starts_with('#')) {
        reading_.add_comment_line();
      } else {
        closed = cells.decode(text);
      }
    }
    if (!closed) cells.check_complete(header_.value_or(RleHeader{}));
    reading_.document().pattern = std::move(cells).finish();
    if (closed) read_closing_comments();
  }

 private:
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
    const std::optional<std::string_view> rule = take_rle_header(text, *header_);
    if (rule && rule->empty()) return read_wrapped_rule();
    if (rule) reading_.set_rule(*rule);
  }

  /// A mailer breaks a long header in front of the rule.
  void read_wrapped_rule() {
    const std::int64_t header_line = input_.line();
    if (input_.next() && is_rule(input_.text())) return reading_.set_rule(input_.text());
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
    // Only `#r` must be a rule. Other lines that start with an R may be remarks.
    const std::optional<std::string_view> rule = rule_on_line(text);
    if (rule && (text[1] == 'r' || is_rule(*rule))) return reading_.set_rule(*rule);
    reading_.add_comment_line();
  }

  void read_position_and_generation(std::string_view text) {
    std::string packed = lowercase(text);
    std::erase_if(packed, is_blank);
    const auto value_of = [&](std::string_view key) -> std::optional<std::string_view> {
      const std::size_t start = packed.find(key);
      if (start == npos) return std::nullopt;
      const std::string_view rest = std::string_view(packed).substr(start + key.size());
      return rest.substr(0, std::min(rest.find("pos="), rest.find("gen=")));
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
    if (input_.is_wrapped()) {
      while (input_.next()) {
        if (input_.text().starts_with('#')) reading_.add_comment_line();
        if (starts_rle_header(input_.text())) return reading_.note_second_pattern();
      }
      return;
    }
    const std::size_t end = input_.verbatim().find('!');
    const std::string_view remark = trimmed(input_.verbatim().substr(end + 1));
    if (end != npos && !is_invisible(remark)) reading_.add_comment(remark);
    while (input_.next_verbatim()) {
      if (starts_rle_header(input_.text())) return reading_.note_second_pattern();
      if (input_.text().starts_with('#')) {
        reading_.add_comment_line();
      } else if (!is_invisible(input_.text())) {
        reading_.add_comment(input_.verbatim());
      }
    }
  }

  Reading& reading_;
  Input& input_;
  std::optional<RleHeader> header_;
  bool has_old_position_ = false;
  std::optional<std::pair<BigInt, BigInt>> position_;
};

}  // namespace

void read_rle(Reading& reading) { RleReader(reading).read(); }

}  // namespace swarlife
