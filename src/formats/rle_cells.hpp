#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "formats/reading.hpp"
#include "formats/rle_header.hpp"
#include "formats/state_runs.hpp"

namespace swarlife {

/// Decodes the runs of an RLE file. They may be cut into lines anywhere.
class RleCells {
 public:
  /// The rule is known by now. The first cell will be at (x, y).
  RleCells(Reading& reading, BigInt x, BigInt y);

  /// Returns whether the text held the closing `!`.
  bool decode(std::string_view text);

  /// For a file without `!`: throws Error if the header or the last run shows that it was cut
  /// short.
  void check_complete(const RleHeader& header);

  Pattern finish() &&;

 private:
  template <std::size_t StateBits>
  std::size_t decode_short_runs(std::string_view text);
  void decode_character(std::string_view& text);
  void add_run(int state);
  std::int64_t take_count();
  void check_letters() const;

  Reading& reading_;
  StateRunBuilder builder_;
  BigInt left_;
  BigInt top_;
  /// For each character, the bits that decode_short_runs() needs, and the state of its cells.
  std::array<std::uint8_t, 256> kinds_{};
  std::array<std::uint8_t, 256> states_{};
  std::uint8_t kinds_seen_ = 0;
  std::int64_t x_ = 0;
  std::int64_t y_ = 0;
  std::int64_t widest_ = 0;
  /// The digits read since the last run, and the length of the next run: 1 without digits.
  std::int64_t count_ = 0;
  std::int64_t length_ = 1;
  /// A letter from p to y that may be the first half of a state.
  char prefix_ = 0;
  char last_ = 0;
};

}  // namespace swarlife
