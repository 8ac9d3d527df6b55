#pragma once

// Runs a few cells for several generations at once. The plane is cut into strips of 64 columns, and
// each strip into bands of rows with nothing near above or below. A band is a plain array, so it
// needs no merging of words. On a side with cells beyond it, each generation spoils one more
// column, and the strips overlap by as much. For 12 generations:
//
//   columns    0..51    52..63
//              right    spoilt
//                  0..11    12..51    52..63     the next strip, 40 further on
//                  spoilt   right     spoilt

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

#include "analysis/row_stepper.hpp"
#include "kernel/narrow.hpp"
#include "support/numbers.hpp"

namespace swarlife::inline analysis {

struct Strip {
  std::int64_t x = 0;
  int first = 0;  ///< The columns that come out right.
  int end = 64;
};

class Band {
 public:
  explicit Band(int generations) : generations_(generations) {}

  /// Whether a cell in row `y` would be too far down to affect these.
  [[nodiscard]] bool ends_before(std::int64_t y) const {
    return end_ > margin && y - top_ > end_ + 2 * generations_;
  }

  /// Rows come from the top down. False if there is no room.
  bool add(std::int64_t y, std::uint64_t bits) {
    if (end_ == margin) top_ = y - margin;
    if (y - top_ >= margin + most_rows) return false;
    for (; end_ <= y - top_; ++end_) rows_[0][end_] = 0;
    rows_[0][y - top_] |= bits;
    return true;
  }

  /// Adds the outcome to `words`. The band is then empty.
  template <typename NextRows>
  void run(const Strip& strip, int parity, NextRows next_rows, std::vector<CellRows::Word>& words) {
    std::int64_t first = margin;
    std::int64_t end = std::exchange(end_, margin);
    for (int time = 0; time < generations_ && first < end; ++time) {
      Rows& from = rows_[time % 2];
      Rows& to = rows_[1 - time % 2];
      from[first - 2] = from[first - 1] = from[end] = from[end + 1] = 0;
      --first;
      ++end;
      next_rows(parity + time, &from[first], &to[first], end - first);
      first += to[first] == 0 ? 1 : 0;
      end -= to[end - 1] == 0 ? 1 : 0;
    }
    const std::uint64_t right = low_bits(strip.end);
    for (std::int64_t y = first; y < end; ++y) {
      const std::uint64_t bits = (rows_[generations_ % 2][y] & right) >> strip.first;
      if (bits != 0) words.push_back({top_ + y, strip.x + strip.first, bits});
    }
  }

 private:
  static constexpr std::int64_t most_rows = 160;
  static constexpr std::int64_t margin = RowStepper::generations_at_once + 2;
  using Rows = std::array<std::uint64_t, most_rows + 2 * margin + narrow_overrun>;

  std::int64_t generations_;
  std::int64_t top_ = 0;  // The y of index 0.
  std::int64_t end_ = margin;
  std::array<Rows, 2> rows_{};
};

/// The strip that comes once the columns before `done` are finished. No cell that matters any more
/// lies before `next_cell`, and none at all from `end` on.
inline Strip next_strip(std::int64_t done, std::int64_t next_cell, std::int64_t end,
                        int generations) {
  const std::int64_t clear = next_cell - generations - 1;
  Strip strip = clear >= done ? Strip{clear} : Strip{done - generations, generations};
  if (end + generations >= strip.x + 64) strip.end -= generations;
  return strip;
}

/// `next_rows(generation, from, to, count)` is the rule, as a NarrowKernel. False if a band is too
/// tall.
template <typename NextRows>
bool leap(const CellRows& cells, int parity, int generations, NextRows next_rows, CellRows& later) {
  std::vector<CellRows::Word> words;
  std::vector<CellRows::Word> merged;
  words.reserve(2 * cells.words().size() + 8);
  Band band(generations);
  const CellBox box = cells.box();
  for (std::int64_t done = -RowCursor::nowhere, next_cell = box.x;
       next_cell != RowCursor::nowhere;) {
    const Strip strip =
        next_strip(done, std::exchange(next_cell, RowCursor::nowhere), end_x(box), generations);
    done = strip.x + strip.end;
    const std::ptrdiff_t earlier = std::ssize(words);
    for (const CellRows::Word& word : cells.words()) {
      const std::int64_t offset = word.x - strip.x;
      if (offset + 64 - std::countl_zero(word.bits) > strip.end - generations) {
        next_cell = std::min(next_cell, word.x);
      }
      if (offset <= -64 || offset >= 64) continue;
      const std::uint64_t bits = offset >= 0 ? word.bits << offset : word.bits >> -offset;
      if (bits == 0) continue;
      if (band.ends_before(word.y)) band.run(strip, parity, next_rows, words);
      if (!band.add(word.y, bits)) return false;
    }
    band.run(strip, parity, next_rows, words);
    if (earlier == 0) continue;
    merged.clear();
    merged.reserve(words.capacity());
    std::merge(words.begin(), words.begin() + earlier, words.begin() + earlier, words.end(),
               std::back_inserter(merged), CellRows::Word::Earlier());
    std::swap(words, merged);
  }
  later = CellRows::from_sorted_words(words);
  return true;
}

}  // namespace swarlife::inline analysis
