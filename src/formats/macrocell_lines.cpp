#include "formats/macrocell_lines.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "pattern/bytes.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

using Numbers = std::array<std::uint64_t, 5>;

/// Reads a line as programs write it: numbers of up to seven digits with one space between them.
/// Each number is taken as one word, because a loop over its digits would mispredict their count.
bool parse_tidy_node(std::string_view text, Numbers& numbers) {
  if (text.size() < 8 || std::endian::native != std::endian::little) return false;
  std::size_t at = 0;
  for (std::uint64_t& number : numbers) {
    if (at >= text.size() || (at > 0 && text[at - 1] != ' ')) return false;
    const std::size_t from = std::min(at, text.size() - 8);
    std::uint64_t word = 0;
    std::memcpy(&word, text.data() + from, 8);
    word = (word >> (8 * (at - from))) ^ ('0' * each_byte);
    const std::uint64_t above_nine = ((word + 0x76 * each_byte) | word) & (0x80 * each_byte);
    const int digits = std::countr_zero(above_nine) / 8;
    if (digits % 8 == 0) return false;
    // Join neighbours into pairs, fours and eights of digits.
    word <<= 64 - 8 * digits;
    word = (word * 10 + (word >> 8)) & 0x00ff'00ff'00ff'00ff;
    word = (word * 100 + (word >> 16)) & 0x0000'ffff'0000'ffff;
    number = (word * 10'000 + (word >> 32)) & 0xffff'ffff;
    at += digits + 1;
  }
  return at > text.size();
}

Numbers parse_any_node(std::string_view text) {
  constexpr std::uint64_t beyond_any_limit = std::uint64_t{1} << 40;
  Numbers numbers{};
  for (std::uint64_t& number : numbers) {
    text = trimmed(text);
    if (text.empty()) throw Error("the line is truncated: a node has a level and four children");
    if (!is_digit(text[0])) fail_at_character(text, "a macrocell node");
    for (const char digit : take_digits(text)) {
      number = 10 * number + static_cast<std::uint64_t>(digit - '0');
      if (number > beyond_any_limit) throw Error("a number in a macrocell node is too large");
    }
  }
  if (!text.empty()) fail_at_character(trimmed(text), "a macrocell node");
  return numbers;
}

/// Spreads the four low bytes of `rows` to the low halves of four 16-bit lanes.
constexpr std::uint64_t spread_rows(std::uint64_t rows) {
  rows = (rows & 0xffff) | (rows & 0xffff'0000) << 16;
  return (rows & 0x0000'00ff'0000'00ff) | (rows & 0x0000'ff00'0000'ff00) << 8;
}

template <class Square>
Square drawn_quarters(const std::array<SmallStates, 4>& quarters, int half, int pitch) {
  Square square{};
  for (std::ptrdiff_t i = 0; i < 4; ++i) {
    for (std::ptrdiff_t y = 0; y < half; ++y) {
      std::copy_n(&quarters[i][y * leaf_side], half,
                  &square[(i / 2 * half + y) * pitch + i % 2 * half]);
    }
  }
  return square;
}

}  // namespace

SmallSquare parse_leaf(std::string_view text) {
  SmallSquare cells = 0;
  unsigned x = 0;
  unsigned y = 0;
  unsigned reached = 0;
  std::size_t known = 0;
  // The order of the three characters cannot be predicted, so the loop has no branch.
  for (const char c : text) {
    const auto live = static_cast<unsigned>(c == '*');
    const auto row_end = static_cast<unsigned>(c == '$');
    known += live + row_end + static_cast<unsigned>(c == '.');
    reached |= (x | y) * live;
    cells |= SmallSquare{live} << (leaf_side * y + x) % 64;
    y += row_end;
    x = (x + 1) & (row_end - 1);
  }
  if (known < text.size()) {
    fail_at_character(text.substr(text.find_first_not_of(".*$")), "a macrocell leaf");
  }
  if (reached >= leaf_side) throw Error("a live cell lies outside its 8x8 leaf");
  return cells;
}

Numbers parse_node(std::string_view text) {
  Numbers numbers{};
  return parse_tidy_node(text, numbers) ? numbers : parse_any_node(text);
}

SmallSquare joined_quarters(int level, const std::array<SmallSquare, 4>& quarters) {
  const int half = 1 << (level - 1);
  return quarters[0] | quarters[1] << half |
         (quarters[2] | quarters[3] << half) << (leaf_side * half);
}

Block block_of(const std::array<SmallSquare, 4>& quarters) {
  Block block{};
  for (int y = 0; y < block_side; y += 4) {
    const int left = y / leaf_side * 2;
    const int shift = y % leaf_side * leaf_side;
    const std::uint64_t rows = spread_rows(quarters[left] >> shift) |
                               spread_rows(quarters[left + 1] >> shift) << leaf_side;
    for (int i = 0; i < 4; ++i) block[y + i] = static_cast<std::uint16_t>(rows >> (block_side * i));
  }
  return block;
}

SmallStates small_states_of(SmallSquare cells) {
  SmallStates states{};
  for (std::size_t i = 0; i < states.size(); ++i) states[i] = cells >> i & 1;
  return states;
}

SmallStates joined_quarters(int level, const std::array<SmallStates, 4>& quarters) {
  return drawn_quarters<SmallStates>(quarters, 1 << (level - 1), leaf_side);
}

StateBlock block_of(const std::array<SmallStates, 4>& quarters) {
  return drawn_quarters<StateBlock>(quarters, leaf_side, block_side);
}

}  // namespace swarlife
