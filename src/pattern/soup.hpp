#pragma once

#include <cstdint>
#include <span>

namespace swarlife {

/// Random cells as a function of their position, so any part can be made without the rest.
/// Users rely on a seed giving the same cells in every release.
class Soup {
 public:
  Soup(std::int64_t width, std::int64_t height, double density, std::uint64_t seed);

  [[nodiscard]] std::int64_t width() const { return width_; }
  [[nodiscard]] std::int64_t height() const { return height_; }

  /// Fills `words` with row y from column x on, lowest bit first. Cells outside are dead.
  void read_row(std::int64_t x, std::int64_t y, std::span<std::uint64_t> words) const;

 private:
  [[nodiscard]] std::uint64_t word(std::uint64_t row_key, std::int64_t column) const;

  std::int64_t width_;
  std::int64_t height_;
  std::uint64_t threshold_;  // The density in units of 2^-32.
  std::uint64_t key_;
};

}  // namespace swarlife
