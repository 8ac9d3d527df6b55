#pragma once

// A set of cells for work that is too small to repay a quadtree or an engine: running one object,
// comparing its phases, cutting it up. Rows are kept as 64-bit words that start at a live cell.
// Empty space therefore costs nothing, and a move changes no bits:
//
//   .o.      y  x  bits (lowest first)
//   ..o      0  1  1
//   ooo      1  2  1
//            2  0  111
//
// With more states, each state has its own words, and they follow one another. The set operations
// then take a cell in one state for another element than the same cell in another state.

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "support/moves.hpp"
#include "swarlife/pattern.hpp"

namespace swarlife::inline analysis {

class CellRows {
 public:
  /// Bit i is the cell (x + i, y).
  struct Word {
    std::int64_t y = 0;
    std::int64_t x = 0;
    std::uint64_t bits = 0;
    int state = 1;

    [[nodiscard]] Word moved(Cell by) const { return {y + by.y, x + by.x, bits, state}; }
    [[nodiscard]] CellBox box() const { return {x, y, 64 - std::countl_zero(bits), 1}; }

    bool operator==(const Word&) const = default;

    struct Earlier {
      bool operator()(const Word& a, const Word& b) const {
        if (a.state != b.state) return a.state < b.state;
        return a.y != b.y ? a.y < b.y : a.x < b.x;
      }
    };
  };

  struct Hash {
    std::size_t operator()(const CellRows& cells) const;
  };

  /// In any order.
  static CellRows from_states(std::span<const CellState> cells);

  /// Adds cells that come after all the others: in a higher state, or later in reading order.
  void append(std::int64_t y, std::int64_t x, std::uint64_t bits, int state = 1) {
    if (bits == 0) return;
    const int blank = std::countr_zero(bits);
    x += blank;
    bits >>= blank;
    if (!words_.empty() && words_.back().y == y && x - words_.back().x < 64 &&
        words_.back().state == state) {
      const auto gap = static_cast<int>(x - words_.back().x);
      words_.back().bits |= bits << gap;
      bits >>= 64 - gap;
      if (bits == 0) return;
      x += 64 - gap + std::countr_zero(bits);
      bits >>= std::countr_zero(bits);
    }
    words_.push_back({y, x, bits, state});
  }

  /// The union of words that may overlap and come in any order. Sorts them.
  static CellRows from_words(std::vector<Word>& words);

  void clear() { words_.clear(); }
  void reserve(std::size_t words) { words_.reserve(words); }
  void move(Cell by);

  [[nodiscard]] std::span<const Word> words() const { return words_; }
  [[nodiscard]] bool empty() const { return words_.empty(); }
  [[nodiscard]] std::int64_t population() const;
  [[nodiscard]] bool has_more_states() const { return !empty() && words_.back().state > 1; }
  [[nodiscard]] bool has(Cell cell, int state = 1) const;
  [[nodiscard]] CellBox box() const;
  [[nodiscard]] std::vector<CellState> cell_states() const;  ///< In reading order.
  [[nodiscard]] Pattern pattern() const;
  [[nodiscard]] CellRows moved(Cell by) const;
  [[nodiscard]] CellRows cropped(const CellBox& box) const;

  /// The cells of every state in state 1, with all that lie at most `margin` steps from them.
  [[nodiscard]] CellRows occupied(int margin = 0) const;

  /// Only the cells of state 1.
  [[nodiscard]] CellRows in_first_state() const;

  /// These cells of state 1, less those that `other` has in any later state.
  [[nodiscard]] CellRows without_later_states_of(const CellRows& other) const;

  /// The cells, in their states, that `area` has in state 1.
  [[nodiscard]] CellRows within(const CellRows& area) const;

  /// The move that turns these cells into `other`, if there is one.
  [[nodiscard]] std::optional<Cell> move_to(const CellRows& other) const;

  /// Visits the cells of each state in reading order.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (const Word& word : words_) {
      for (std::uint64_t bits = word.bits; bits != 0; bits &= bits - 1) {
        visit(Cell{word.x + std::countr_zero(bits), word.y});
      }
    }
  }

  bool operator==(const CellRows&) const = default;
  friend CellRows operator|(const CellRows& a, const CellRows& b);
  friend CellRows operator&(const CellRows& a, const CellRows& b);
  friend CellRows operator-(const CellRows& a, const CellRows& b);
  friend CellRows operator^(const CellRows& a, const CellRows& b);

 private:
  std::vector<Word> words_;  // In Earlier's order, with bit 0 set, and as full as they can be.
};

/// Its cells must lie within 2^61 of the origin.
CellRows rows_of(const Pattern& pattern);

/// Reads one row of one state from left to right.
class RowCursor {
 public:
  static constexpr std::int64_t nowhere = INT64_MAX;

  RowCursor() = default;

  /// Takes the words of row `y` from the front of `rest`.
  RowCursor(std::span<const CellRows::Word>& rest, std::int64_t y)
      : next_(rest.data()), end_(next_) {
    while (end_ != rest.data() + rest.size() && end_->y == y) ++end_;
    rest = rest.subspan(end_ - next_);
  }

  [[nodiscard]] bool empty() const { return next_ == end_; }

  /// The column of the first word that is left, or `nowhere`.
  [[nodiscard]] std::int64_t start() const { return empty() ? nowhere : next_->x; }

  /// The 64 cells from column `x`. Words with no cell beyond the first `used` of them are dropped.
  std::uint64_t take(std::int64_t x, int used) {
    std::uint64_t bits = 0;
    for (const CellRows::Word* word = next_; word != end_ && word->x < x + 64; ++word) {
      const std::int64_t offset = word->x - x;
      bits |= offset >= 0 ? word->bits << offset : word->bits >> -offset;
      if (offset + 64 - std::countl_zero(word->bits) <= used) next_ = word + 1;
    }
    return bits;
  }

 private:
  const CellRows::Word* next_ = nullptr;
  const CellRows::Word* end_ = nullptr;
};

}  // namespace swarlife::inline analysis
