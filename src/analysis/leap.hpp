#pragma once

// Runs a few cells for several generations at once. The plane is cut into bands of rows with
// nothing near above or below, and each band into strips of 64 columns. A strip is a plain array,
// so it needs no merging of words. On a side with cells beyond it, each generation spoils one more
// column, and the strips overlap by as much. For 12 generations:
//
//   columns    0..51    52..63
//              right    spoilt
//                  0..11    12..51    52..63     the next strip, 40 further on
//                  spoilt   right     spoilt

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/row_stepper.hpp"
#include "kernel/narrow.hpp"

namespace swarlife::inline analysis {

/// Keeps its buffers from one leap to the next.
class Leaper {
 public:
  /// In reading order and not overlapping. Unlike those of a CellRows they need not be full.
  using Words = std::vector<CellRows::Word>;

  static constexpr int longest_leap = 12;

  /// `instruction_set` is one of instruction_sets(), or empty for the best.
  Leaper(const RowStepper& stepper, std::string_view instruction_set);

  /// `parity` is that of the generation in `cells`.
  void advance(Words& cells, int parity, std::int64_t generations);

 private:
  struct Strip {
    std::int64_t x = 0;
    int first = 0;  ///< The columns that come out right.
    int end = 64;
  };

  /// These are false if the strips would be mostly empty. They fill `later_`.
  bool leap(std::span<const CellRows::Word> cells, int parity, int generations);
  bool leap_band(std::span<const CellRows::Word> band, CellBox box, int parity, int generations);

  /// Returns the start of the first word with a cell that the next strip needs.
  static std::int64_t fill(std::uint64_t* rows, std::int64_t top, const Strip& strip,
                           std::span<const CellRows::Word> band, int generations);
  RowSpan run_by_table(std::span<std::uint64_t> rows, int parity, int generations) const;

  const RowStepper& stepper_;
  NarrowKernel life_kernel_;  // Null for any other rule.
  std::vector<Strip> strips_;
  std::vector<std::uint64_t> rows_;  // Of one strip after another.
  Words later_;                      // It only grows; the first `later_count_` are in use.
  std::size_t later_count_ = 0;
};

}  // namespace swarlife::inline analysis
