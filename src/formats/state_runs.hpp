#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>

#include "formats/reading.hpp"
#include "formats/runs.hpp"

namespace swarlife {

/// As RunBuilder, into a temporary file and with a byte for each cell.
class SpooledStateRuns {
 public:
  explicit SpooledStateRuns(const Input& input) : input_(input) {}

  void add_run(std::int64_t x, std::int64_t y, std::int64_t length, int state);
  Pattern finish(const BigInt& x, const BigInt& y) &&;

 private:
  void finish_band();

  const Input& input_;
  Spool<StateBlock> spool_;
  std::int64_t band_ = 0;
  std::map<std::int64_t, StateBlock> blocks_;  // Of the band, by column.
};

/// A RunBuilder for each bit of the states that a file's rule allows.
class StateRunBuilder {
 public:
  explicit StateRunBuilder(Reading& reading);

  /// Cells outside the rows first <= y < end will be ignored.
  void keep_rows(std::int64_t first, std::int64_t end) { rows_ = {first, end - first}; }

  /// The states that add_word() can make up are fewer than this.
  [[nodiscard]] int states_in_words() const { return spooled_ ? 2 : reading_.states(); }

  /// As in RunBuilder, for the cells whose state has that bit.
  void add_word(std::int64_t column, std::int64_t y, std::uint64_t bits, std::size_t bit = 0) {
    if (bits == 0 || !is_kept(y)) return;
    if (spooled_) return spool_word(column, y, bits);
    layers_[bit].add_word(column, y, bits);
  }

  /// Throws Error on a state that the rule lacks.
  void add_run(std::int64_t x, std::int64_t y, std::int64_t length, int state);

  /// Cell (0, 0) lands on (x, y).
  Pattern finish(const BigInt& x, const BigInt& y) &&;

 private:
  [[nodiscard]] bool is_kept(std::int64_t y) const {
    return y >= rows_.top && y - rows_.top < rows_.height;
  }
  void spool_word(std::int64_t column, std::int64_t y, std::uint64_t bits);

  const Reading& reading_;
  RowRange rows_{0, INT64_MAX};
  std::deque<RunBuilder> layers_;
  std::optional<SpooledStateRuns> spooled_;  // In their place, if the input spools.
};

}  // namespace swarlife
