#pragma once

// The cells of the soup search, and the vector code that steps them.
//
// A soup is a few small patches of activity, which a fixed grid of tiles cuts into many pieces. So
// the plane is cut only one way, into strips 28 cells wide, and a window of 32 rows slides down a
// strip to wherever it is needed. That takes a fifth fewer visits, and a visit reads one neighbour
// rather than three. Four rows are a band, and each of the four has its own array:
//
//   row 4b + r of a strip is  plane(phase, r)[first band of the strip + b]
//
// so one unaligned load from each array gives a Square that starts at any band. As in a tile, a
// visit is two generations and there are two staggered phases: phase 0 has column x of its strip in
// bit x, and phase 1 has it in bit x + 2, two rows further down, in bits 4 to 31.
//
// Strips lie end to end, and bands are numbered through all of them. Many soups share the arrays,
// so that the processor always has independent windows to overlap.
//
// Under Generations those arrays are layer 0, and hold every cell that is not 0. The further layers
// hold the bits of each cell's age, which is its state less one.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "kernel/kernel.hpp"

namespace swarlife {

constexpr int strip_width = tile_side;
constexpr int band_rows = 4;
constexpr int window_bands = tile_side / band_rows;  // Those that a visit writes.

/// Bit b says that band b or b + 1 of a phase has changed, in this strip or in the columns that it
/// reads from the next, so that what follows from those two has to be worked out again.
struct DueBands {
  std::uint64_t* bits = nullptr;
  std::uint32_t* words = nullptr;  // The indices of the words of `bits` that are not zero.
  std::size_t count = 0;
};

/// The owner keeps activity away from the ends and sides of each soup's part.
struct Strips {
  std::uint32_t* cells = nullptr;
  std::size_t plane_size = 0;
  std::size_t strip_words = 0;  // A strip has 64 times as many bands.
  int last_age = 0;             // The rule's states, less two.
  std::array<DueBands, 2> due{};
  std::uint64_t* touched = nullptr;  // All bands that have been due. No others have live cells.

  [[nodiscard]] int layers() const {
    return 1 + static_cast<int>(std::bit_width(static_cast<unsigned>(last_age)));
  }
  [[nodiscard]] std::size_t layer_size() const { return plane_size * 2 * band_rows; }

  /// Of layer 0.
  [[nodiscard]] std::uint32_t* plane(int phase, int row) const {
    return cells + static_cast<std::size_t>(band_rows * phase + row) * plane_size;
  }
};

/// Rows 2 to 29 of a window of phase 0, now and in the next two generations. Under Generations
/// only still lifes are steady, and `odd` is `even`.
struct Glance {
  Square even;
  Square odd;
  Square unsteady;  // The cells that differ from `even` two generations on.
  /// A bit for each of the squares' words that has a cell in `even` or `odd`, or in `unsteady`.
  std::uint32_t used_words = 0;
  std::uint32_t unsteady_words = 0;
};

/// Those for Life need no programs.
struct WindowFunctions {
  /// From phase 0 to phase 1 and back, `rounds` times. Returns the number of visits.
  std::int64_t (*advance)(const Programs&, Strips&, int rounds);
  void (*glance)(const Programs&, const Strips&, std::size_t band, Glance&);
};

}  // namespace swarlife
