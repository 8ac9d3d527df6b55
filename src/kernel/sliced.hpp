#pragma once

// Many boards turned sideways: each cell is a whole vector, and bit i of every vector belongs to
// board i, its lane. A neighbour is the next vector, so nothing is ever shifted.

#include <cstddef>
#include <cstdint>
#include <span>

namespace swarlife {

class Program;

/// A rectangle of such cells.
struct SlicedRows {
  std::uint64_t* first = nullptr;
  std::ptrdiff_t stride = 0;  // The words from one row to the next.
  std::ptrdiff_t width = 0;
  std::ptrdiff_t height = 0;
};

/// Bit k of each cell's state lies `k * spacing` words after the cell in `rows`.
struct SlicedPlanes {
  SlicedRows rows;
  std::ptrdiff_t spacing = 0;
  int count = 1;
};

/// How boards that are too few to fill the lanes are cut into bands of rows, a lane for each.
/// The pointers are to one vector each, with a bit for each lane that it describes.
struct SlicedBands {
  int per_board = 1;
  bool wraps = false;
  const std::uint64_t* is_long = nullptr;  // The others lack the last row.
  const std::uint64_t* is_first = nullptr;
  const std::uint64_t* is_last = nullptr;
  const std::uint64_t* is_used = nullptr;
};

struct SlicedKernel {
  /// Writes the next generation of `rows`, which are even in number, one stride before them. It
  /// reads one cell all round, and may write one more column. A null program is B3/S23.
  void (*step)(const Program*, const SlicedRows& rows, std::uint64_t* scratch_row);

  /// Under Generations: takes the births on dying cells out of `live`, and moves the states on.
  void (*age)(const SlicedRows& live, const SlicedPlanes& planes, int states);

  /// Fills the cells all round `rows` from the other bands and, on a torus, the other side.
  void (*join)(const SlicedRows& rows, const SlicedBands& bands, std::uint64_t* scratch_row);

  /// Adds the cells that are not 0, in the lanes of `mask`, to a number in each lane. Vector k of
  /// `sums` holds its bit k, for `bits` bits.
  void (*count)(const SlicedPlanes& planes, const std::uint64_t* mask, std::uint64_t* sums,
                int bits);

  /// Sets each lane from a run of bytes, row by row, and returns the highest byte. A run may be
  /// short. `scratch` has a word for each cell.
  std::uint8_t (*pack)(std::span<const std::span<const std::uint8_t>> runs,
                       const SlicedPlanes& planes, std::uint8_t* scratch);
  void (*unpack)(const SlicedPlanes& planes, std::span<const std::span<std::uint8_t>> runs,
                 std::uint8_t* scratch);
};

}  // namespace swarlife
