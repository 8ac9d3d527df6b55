#pragma once

#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "engine/engine.hpp"
#include "engine/gpu/counter.hpp"
#include "engine/gpu/gates.hpp"
#include "engine/gpu/tiling.hpp"

namespace swarlife::gpu {

/// A plane or a torus in a GPU's memory, twice over: a pass reads one copy and writes the other.
/// Its top-left cell is (0, 0).
class GpuBoard {
 public:
  /// Throws Error if there is no GPU, and MemoryError if the board does not fit in it.
  explicit GpuBoard(const EngineSettings& settings);

  /// Takes the cells from a pattern in which the board's top-left cell is `corner`.
  void load(const Pattern& pattern, Cell corner);

  /// `parity` is that of the generation that the board holds.
  void advance(std::int64_t generations, int parity);

  /// So many keep the GPU busy for long enough that waiting for it costs little.
  [[nodiscard]] std::int64_t batch() const;

  [[nodiscard]] std::uint64_t bytes() const { return grid_.height * pitch(); }
  [[nodiscard]] BoardCount count() const {
    return counter_.count(cells_.address() + start_of(present_));
  }

  /// Fills words_for(width) words. Any number of threads may read at once.
  void read_row(std::int64_t y, std::span<std::uint64_t> plain) const;
  void set_cells(std::vector<Cell> cells, bool alive);

 private:
  GpuBoard(const EngineSettings& settings, const std::vector<ColumnCircuit>& circuits);

  [[nodiscard]] std::int64_t pitch() const { return row_words_ * 8; }
  [[nodiscard]] std::int64_t rows_in_a_transfer() const;
  [[nodiscard]] std::int64_t start_of(int copy) const { return copy * grid_.height * pitch(); }
  void write_rows(std::int64_t y, std::span<std::uint64_t> rows) const;

  Grid grid_;
  unsigned threads_;
  bool is_eager_;
  std::int64_t row_words_;  // Of 64 bits, with room to go on round a torus.
  Workload work_;
  Tiling tiling_;
  Buffer cells_;
  int present_ = 0;  // The copy that holds the cells.
  Function step_;
  Counter counter_;

  // The rows that were last fetched.
  mutable std::mutex mutex_;
  mutable std::vector<std::uint64_t> fetched_;
  mutable std::int64_t first_fetched_ = 0;
};

}  // namespace swarlife::gpu
