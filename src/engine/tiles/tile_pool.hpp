#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "os/pages.hpp"

namespace swarlife {

/// Raw memory for tiles of one size, in whole cache lines. `owner` is the thread that steps a tile.
class TilePool {
 public:
  explicit TilePool(std::size_t tile_bytes);

  /// Throws MemoryError.
  void* take(unsigned owner);
  void give_back(void* tile, unsigned owner);

  /// Whether it has never held more than a few thousand tiles.
  [[nodiscard]] bool is_small() const { return chunks_.size() <= 1; }

  /// Takes all tiles back. The memory of the first few thousand is kept for the next ones.
  void clear();

 private:
  struct alignas(64) Line {
    std::array<std::byte, 64> bytes;
  };

  static constexpr std::size_t run = 32;

  std::size_t lines_per_tile_;
  /// On the heap, so that a small pattern costs no call to the system.
  std::unique_ptr<Line[]> first_run_;  // NOLINT(modernize-avoid-c-arrays): it is not cleared.
  std::vector<Pages> chunks_;
  std::size_t chunks_in_use_ = 0;
  std::span<Line> unused_;                  // The rest of the last of those.
  std::vector<std::vector<void*>> spares_;  // By owner.
};

}  // namespace swarlife
