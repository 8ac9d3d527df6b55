#pragma once

// The cells that the dense engine hands to the kernel.
//
// A row is cut into up to 64 runs of columns, one for each bit of a word: word j holds the j-th
// cell of every run. A cell's left and right neighbours are then the same bit of the words before
// and after it, and only the two ends of a row need a shift. For 10 columns in runs of 3 or 2:
//
//            bit 0  bit 1  bit 2  bit 3
//   word 0     0      3      6      8
//   word 1     1      4      7      9
//   word 2     2      5      -      -     a short run borrows the first cell of the next one here
//
// Each 64-bit lane of a vector holds such a word from a different band of rows.

#include <cstddef>
#include <cstdint>

namespace swarlife {

struct RowShape {
  std::int64_t words = 1;       // The length of a long run.
  int runs = 1;                 // The low bits in use.
  std::uint64_t long_runs = 1;  // The others are one cell shorter.
  bool wraps = false;           // The last column is beside the first.

  /// The vectors from one row to the next. The two beyond `words` stand for its two sides.
  ///
  /// A load waits for any recent store whose address has the same low bits, which can halve the
  /// speed on a width that is a power of two. So long rows lie an odd multiple of 8 apart.
  [[nodiscard]] std::int64_t pitch() const {
    constexpr std::int64_t long_row = 256;
    return words < long_row ? words + 2 : (words + 2 + 7) / 16 * 16 + 8;
  }
};

/// The vectors that must be readable after the last row, and writable after the scratch row.
constexpr int row_overrun = 4;

/// Advances rows in place by `depth` generations in one pass, so that they are fetched from memory
/// once. Each generation drops the two outer rows, and moves the rest one row towards the first.
struct RowSweep {
  RowShape shape;
  std::uint64_t* first_row = nullptr;  // Its word 0.
  bool upwards = false;                // The later rows lie above the first, at lower addresses.
  std::int64_t rows = 0;               // Even, and more than 2 * depth.
  int depth = 1;
  int parity = 0;                            // Of the generation that the rows hold.
  const std::uint8_t* dead_lanes = nullptr;  // Null, or for each row the lanes that stay empty.
  std::uint64_t* scratch_row = nullptr;
};

}  // namespace swarlife
