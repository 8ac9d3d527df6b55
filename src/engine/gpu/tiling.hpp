#pragma once

// A block of threads holds a tile in its registers, and advances it many generations in a pass. The
// tile's rim goes wrong by a cell each generation, so tiles overlap and only the inside is stored.
//
//   across   32 lanes of 32 cells; the first and last lane are rim
//   down     `warps` warps of `lines` rows, twice over; `depth` rows at each end are rim

#include <cstdint>

namespace swarlife::gpu {

/// A row's cells lie in words of 32, lowest bit first.
constexpr int word_cells = 32;

struct Tiling {
  static constexpr int own_words = 30;
  static constexpr int most_warps = 16;

  int lines = 1;
  int warps = 1;
  int depth = 1;  ///< The most generations in a pass.

  [[nodiscard]] int own_rows(int generations) const { return 2 * (lines * warps - generations); }
};

struct Workload {
  std::int64_t words;  ///< In a row.
  std::int64_t rows;
  double gates_for_a_cell;
  int multiprocessors;
};

/// A rough figure, from an H100.
double seconds_for_a_generation(const Workload& work, const Tiling& tiling);

/// Large tiles waste little on their rims, but a small board needs enough of them to fill the GPU.
Tiling fastest_tiling(const Workload& work);

}  // namespace swarlife::gpu
