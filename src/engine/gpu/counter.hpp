#pragma once

#include <cstdint>

#include "engine/gpu/device.hpp"
#include "pattern/cell_source.hpp"

namespace swarlife::gpu {

struct BoardCount : CellCount {
  std::uint64_t hash = 0;
};

/// Counts a board where it lies. Fetching it would take as long as hundreds of generations.
class Counter {
 public:
  /// `pitch` is in bytes.
  Counter(std::int64_t width, std::int64_t height, std::int64_t pitch);

  /// The board at that address, with its top-left cell at (0, 0).
  [[nodiscard]] BoardCount count(std::int64_t board) const;

 private:
  std::int64_t width_;
  std::int64_t height_;
  std::int64_t pitch_;
  // A thread counts one word of some rows.
  std::int64_t words_;
  std::int64_t rows_;
  std::int64_t threads_;
  Function function_;
  Buffer byte_hashes_;
  Buffer results_;
};

}  // namespace swarlife::gpu
