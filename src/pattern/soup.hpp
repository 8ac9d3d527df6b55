#pragma once

#include <cstdint>
#include <span>

#include "pattern/cell_source.hpp"

namespace swarlife {

/// Random cells as a function of their position, so any part can be made without the rest.
/// Users rely on a seed giving the same cells in every release.
class Soup final : public RowSource {
 public:
  Soup(std::int64_t width, std::int64_t height, double density, std::uint64_t seed);

  [[nodiscard]] std::int64_t width() const { return frame().width; }
  [[nodiscard]] std::int64_t height() const { return frame().height; }

  /// As many as the density leads one to expect.
  [[nodiscard]] double blocks() const override { return expected_squares(block_level); }
  [[nodiscard]] double nodes() const override;

  /// Throws MemoryError for a part that is far too large for any engine here, and so for the time.
  void read_blocks(const CellBox& window, const BlockVisit& visit) const override;

  /// From any column. Cells outside are dead.
  void read_row(std::int64_t x, std::int64_t y, std::span<std::uint64_t> words) const override;

 private:
  [[nodiscard]] std::uint64_t word(std::uint64_t row_key, std::int64_t column) const;
  [[nodiscard]] double expected_squares(int level) const;

  std::uint64_t threshold_;  // The density in units of 2^-32.
  std::uint64_t key_;
};

}  // namespace swarlife
