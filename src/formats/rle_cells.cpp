#include "formats/rle_cells.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/limits.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

// The kinds of character. Those with none of the first two bits take the slow path.
constexpr std::uint8_t digit = 1;
constexpr std::uint8_t cell = 2;
constexpr std::uint8_t live = 4;
/// `B` and `O` in a two-state file: `b` and `o` in capitals, unless states are written as letters.
constexpr std::uint8_t capital = 8;
constexpr std::uint8_t state_letter = 16;
/// The `z` of Mark Niemiec's files, which mark parts of a pattern with x, y and z.
constexpr std::uint8_t unknown_to_golly = 32;

/// One letter stands for a state of 24 at most.
constexpr std::size_t bits_in_a_letter = 5;

constexpr bool is_prefix(char c) { return c >= 'p' && c <= 'y'; }

/// All ones if `kind` has `bit`, else zero.
constexpr std::uint64_t mask_of(std::uint8_t kind, std::uint8_t bit) {
  return 0 - static_cast<std::uint64_t>(kind / bit & 1);
}

}  // namespace

RleCells::RleCells(Reading& reading, BigInt x, BigInt y)
    : reading_(reading), builder_(reading), left_(std::move(x)), top_(std::move(y)) {
  for (int c = '0'; c <= '9'; ++c) kinds_[c] = digit;
  kinds_['b'] = cell;
  kinds_['o'] = cell | live;
  kinds_['z'] = cell | live | unknown_to_golly;
  kinds_['.'] = cell | state_letter;
  states_['o'] = states_['z'] = 1;
  for (char c = 'A'; is_state_letter(c) && state_of(0, c) < builder_.states_in_words(); ++c) {
    kinds_[c] = cell | live | state_letter;
    states_[c] = static_cast<std::uint8_t>(state_of(0, c));
  }
  if (reading.may_be_in_capitals()) {
    kinds_['B'] = cell | capital;
    kinds_['O'] = cell | live | capital;
    states_['O'] = 1;
  }
  if (const std::optional<RowRange> rows = reading.wanted_rows()) {
    const auto row_of = [&](std::int64_t at) {
      return std::clamp<BigInt>(at - top_, 0, limits::extent).get_si();
    };
    builder_.keep_rows(row_of(rows->top), row_of(rows->top + rows->height));
  }
}

bool RleCells::decode(std::string_view text) {
  if (!text.empty()) last_ = text.back();
  while (!text.empty()) {
    if (prefix_ == 0) {
      text.remove_prefix(states_['B'] == 0 ? decode_short_runs<1>(text)
                                           : decode_short_runs<bits_in_a_letter>(text));
    }
    if (text.empty() || (text[0] == '!' && prefix_ == 0)) break;
    decode_character(text);
  }
  check_letters();
  if (!text.empty() && (count_ != 0 || length_ != 1)) {
    reading_.warn("the count before the '!' is ignored, as in Golly");
  }
  return !text.empty();
}

/// Decodes for as long as runs stay inside one word, and returns how many characters that took.
/// Whether a digit or a letter comes next cannot be predicted, so masks stand in for branches.
/// For `b12o` from column 0:
///
///   character  if_digit  end  bits gains     count  length
///   b          0         1    nothing: dead  0      1
///   1          all ones  1    nothing        1      1
///   2          all ones  1    nothing        12     12
///   o          0         13   2^13 - 2^1     0      1
///
/// All ones is -1, so `count + 1 + if_digit` is the count after a digit and 1 after a letter.
template <std::size_t StateBits>
std::size_t RleCells::decode_short_runs(std::string_view text) {
  auto count = static_cast<std::uint64_t>(count_);
  auto length = static_cast<std::uint64_t>(length_);
  auto column = static_cast<std::uint64_t>(x_ % 64);
  std::uint64_t next_bit = std::uint64_t{1} << column;
  std::array<std::uint64_t, StateBits> bits{};
  std::uint8_t seen = 0;
  std::size_t at = 0;
  for (; at < text.size(); ++at) {
    const std::uint8_t kind = kinds_[static_cast<unsigned char>(text[at])];
    const std::uint64_t if_digit = mask_of(kind, digit);
    const std::uint64_t end = column + (length & ~if_digit);
    // A length of 0 wraps around and stops the loop too.
    if (kind == 0 || end >= 64 || length - 1 >= 64) break;
    const std::uint64_t first_bit = std::exchange(next_bit, std::uint64_t{1} << end);
    const std::uint8_t state = states_[static_cast<unsigned char>(text[at])];
    for (std::size_t bit = 0; bit < StateBits; ++bit) {
      bits[bit] |= (next_bit - first_bit) & mask_of(state, 1 << bit);
    }
    column = end;
    count = (10 * count + static_cast<std::uint64_t>(text[at] - '0')) & if_digit;
    length = count + 1 + if_digit;
    seen |= kind;
  }
  for (std::size_t bit = 0; bit < StateBits; ++bit) builder_.add_word(x_ / 64, y_, bits[bit], bit);
  x_ = advanced(x_, static_cast<std::int64_t>(column) - x_ % 64);
  count_ = static_cast<std::int64_t>(count);
  length_ = static_cast<std::int64_t>(length);
  kinds_seen_ |= seen;
  return at;
}

void RleCells::decode_character(std::string_view& text) {
  const char c = text[0];
  const std::uint8_t kind = kinds_[static_cast<unsigned char>(c)];
  if (prefix_ != 0) {
    const int prefix = std::exchange(prefix_, 0) - 'p' + 1;
    // Old files use lone letters, mostly x and y, for live cells.
    if (!is_state_letter(c)) return add_run(1);
    add_run(state_of(prefix, c));
  } else if ((kind & digit) != 0) {
    length_ = count_ = with_digit(count_, c);
  } else if ((kind & cell) != 0) {
    kinds_seen_ |= kind;
    add_run(states_[static_cast<unsigned char>(c)]);
  } else if (c == '$') {
    y_ = advanced(y_, take_count());
    widest_ = std::max(widest_, std::exchange(x_, 0));
  } else if (is_state_letter(c)) {
    add_run(state_of(0, c));
  } else if (is_prefix(c)) {
    prefix_ = c;
  } else if (!is_blank(c)) {
    fail_at_character(text, "RLE data");
  }
  text.remove_prefix(1);
}

std::int64_t RleCells::take_count() {
  if (length_ == 0) throw Error("a run count is 0");
  count_ = 0;
  return std::exchange(length_, 1);
}

void RleCells::add_run(int state) {
  const std::int64_t start = x_;
  x_ = advanced(x_, take_count());
  builder_.add_run(start, y_, x_ - start, state);
}

void RleCells::check_letters() const {
  if ((kinds_seen_ & capital) != 0 && (kinds_seen_ & state_letter) != 0) {
    throw Error(fmt::format("a cell has a state above 1, but {} is a two-state rule",
                            reading_.document().rule.text()));
  }
}

void RleCells::check_complete(const RleHeader& header) {
  if (std::exchange(prefix_, 0) != 0) add_run(1);
  if (count_ != 0 || length_ != 1) throw Error("the file is truncated: it ends inside a run");
  const std::int64_t rows = y_ + (x_ > 0 ? 1 : 0);
  if (rows < header.height) {
    throw Error(fmt::format("the file is truncated: it ends after {} of {} rows, without a '!'",
                            rows, header.height));
  }
  const bool ends_with_dead_cells =
      (kinds_[static_cast<unsigned char>(last_)] & (cell | live)) == cell;
  if (std::max(widest_, x_) < header.width || (ends_with_dead_cells && x_ < header.width)) {
    throw Error("the file is truncated: it ends inside a row, without a '!'");
  }
  if (rows > 0) reading_.warn("the closing '!' is missing, so the end of the pattern may be too");
}

Pattern RleCells::finish() && {
  if ((kinds_seen_ & unknown_to_golly) != 0) {
    reading_.warn("the cells written as z are read as live; Golly leaves them out");
  }
  return std::move(builder_).finish(left_, top_);
}

}  // namespace swarlife
