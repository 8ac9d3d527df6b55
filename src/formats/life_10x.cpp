// Life 1.05 has blocks of rows and Life 1.06 a list of cells. One reader takes both, as in Golly.
// It also takes the files of Xlife, from which both descend.

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <utility>

#include "formats/limits.hpp"
#include "formats/plaintext.hpp"
#include "formats/reading.hpp"
#include "formats/writing.hpp"
#include "pattern/builder.hpp"
#include "pattern/reading_order.hpp"
#include "support/budget.hpp"
#include "support/moves.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// Counts coordinates of any size from an origin near them, so that they fit in 64 bits.
class Axis {
 public:
  std::int64_t offset_of(std::string_view number) {
    constexpr std::size_t short_number = 18;
    take_prefix(number, "+");
    std::int64_t offset = 0;
    if (number.size() <= short_number && origin_ == 0) {
      std::from_chars(number.data(), number.data() + number.size(), offset);
    } else {
      const BigInt value = parse_integer(number, "coordinate");
      if (!has_cells_) origin_ = value;
      offset = std::clamp<BigInt>(value - origin_, -far, far).get_si();
    }
    least_ = has_cells_ ? std::min(least_, offset) : offset;
    most_ = has_cells_ ? std::max(most_, offset) : offset;
    has_cells_ = true;
    if (span() >= limits::extent) fail_on_extent();
    return offset;
  }

  [[nodiscard]] const BigInt& origin() const { return origin_; }
  [[nodiscard]] std::int64_t span() const { return most_ - least_; }

 private:
  static constexpr std::int64_t far = std::int64_t{1} << 61;

  BigInt origin_;
  std::int64_t least_ = 0;
  std::int64_t most_ = 0;
  bool has_cells_ = false;
};

class LifeReader {
 public:
  explicit LifeReader(Reading& reading) : reading_(reading), input_(reading.input()) {}

  void read() {
    while (input_.next()) {
      const std::string_view text = input_.text();
      if (text.empty()) continue;
      if (text[0] == '#') {
        read_directive(text);
      } else if (is_digit(text[0]) || text[0] == '-' || text[0] == '+') {
        const Cell cell = take_position(text);
        set(cell + list_offset_);
      } else {
        read_row(text);
      }
    }
    if (awaits_row_) throw Error("the file is truncated: its last block has no rows");
    if (is_too_large_) name_the_need();
    if (canvas_.blocks() == 0 && has_lost_lines_) fail_on_lost_line_ends();
    if (canvas_.blocks() == 0) reading_.warn("the file lists no live cells");
    reading_.document().pattern = canvas_.finish(across_.origin(), down_.origin());
  }

 private:
  Cell take_position(std::string_view text) {
    std::string_view rest = text;
    const std::string_view x = take_integer_text(rest);
    const std::string_view y = take_integer_text(rest);
    if (y.empty() || !rest.empty()) {
      throw Error(fmt::format("expected two whole numbers, x and y, but found {}", excerpt(text)));
    }
    return {across_.offset_of(x), down_.offset_of(y)};
  }

  void set(Cell cell) {
    awaits_row_ = false;
    const CellBox block{cell.x >> block_level, cell.y >> block_level, 1, 1};
    if (std::exchange(last_block_, block) != block) {
      ++blocks_entered_;
      all_blocks_ = hull(all_blocks_, block);
    }
    if (is_too_large_) return;
    canvas_.set(cell);
    is_too_large_ =
        bytes_for(static_cast<double>(canvas_.blocks())) > static_cast<double>(input_.budget());
    if (is_too_large_) canvas_ = {};
  }

  [[nodiscard]] double bytes_for(double blocks) const {
    // Blocks that lie far apart each get a chain of nodes of their own.
    const auto span = static_cast<std::uint64_t>(std::max(across_.span(), down_.span()));
    const auto chains = static_cast<int>(1 + std::bit_width(span) / 16);
    return 2 * Canvas::bytes_per_block * blocks * chains;
  }

  /// Cells come in any order, so this is only a bound.
  void name_the_need() const {
    const double in_box =
        static_cast<double>(all_blocks_.width) * static_cast<double>(all_blocks_.height);
    require_memory("the pattern", bytes_for(std::min(blocks_entered_, in_box)), input_.budget());
  }

  void read_directive(std::string_view text) {
    const Directive directive = directive_of(text);
    if (directive.tag == "p") {
      row_ = take_position(directive.value.empty() ? "0 0" : directive.value);
      awaits_row_ = true;
    } else if (directive.tag == "n" && directive.value.empty()) {
      reading_.set_rule("B3/S23");
    } else if ((directive.tag == "r" || directive.tag == "a") &&
               (directive.value.empty() || is_coordinate_pair(directive.value))) {
      start_list(directive.value);
    } else if (directive.tag == "i" && !has_signature_) {
      throw Error("Xlife's #I lines, which include other patterns, are not supported");
    } else if (directive.tag == "life") {
      constexpr std::string_view version = "1.06";
      has_signature_ = true;
      has_lost_lines_ =
          has_any_of(directive.value, "#*") ||
          consists_of(
              trimmed(directive.value.substr(std::min(directive.value.size(), version.size()))),
              "0123456789- ");
    } else if (const auto rule = rule_on_line(text)) {
      reading_.set_rule(*rule);
    } else {
      reading_.add_comment_line();
    }
  }

  /// Xlife's `#R` or `#A`, perhaps with an offset for the cells that follow.
  void start_list(std::string_view offset) {
    const auto take_offset = [&] {
      const BigInt value = parse_integer(take_integer_text(offset), "offset");
      if (abs(value) > limits::extent) fail_on_extent();
      return value.get_si();
    };
    list_offset_ = offset.empty() ? Cell{} : Cell{take_offset(), take_offset()};
  }

  void read_row(std::string_view text) {
    if (!row_) row_ = take_position("0 0");
    Cell cell = *row_;
    for (; !text.empty(); text.remove_prefix(1)) {
      const bool is_live = live_letters.find(text[0]) != npos;
      if (is_live) set(cell);
      if (!is_live && text[0] != '.' && text[0] != ' ')
        fail_at_character(text, "a row of Life 1.05");
      ++cell.x;
    }
    ++row_->y;
    awaits_row_ = false;
  }

  Reading& reading_;
  Input& input_;
  Canvas canvas_;
  bool is_too_large_ = false;  // The rest is then only measured.
  CellBox last_block_;
  CellBox all_blocks_;
  double blocks_entered_ = 0;
  Axis across_;
  Axis down_;
  /// The first cell of the next row.
  std::optional<Cell> row_;
  Cell list_offset_;
  bool awaits_row_ = false;
  bool has_signature_ = false;
  bool has_lost_lines_ = false;
};

void put_coordinate(TextBuffer& out, const BigInt& origin, std::int64_t offset) {
  if (is_small(origin)) return out.put_number(origin.get_si() + offset);
  out.put(BigInt(origin + offset).get_str());
}

}  // namespace

void read_life_10x(Reading& reading) { LifeReader(reading).read(); }

void write_life_106(TextBuffer& out, const Document& document, const Box& box) {
  out.put("#Life 1.06\n");
  put_comments(out, "#D", document.comments);
  for_each_run<Block>(document.pattern, box.x, box.y, [&](Cell first, std::int64_t length, int) {
    for (std::int64_t x = first.x; x < first.x + length; ++x) {
      put_coordinate(out, box.x, x);
      out.put(' ');
      put_coordinate(out, box.y, first.y);
      out.put('\n');
    }
  });
}

}  // namespace swarlife
