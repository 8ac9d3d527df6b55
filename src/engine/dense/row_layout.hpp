#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "kernel/rows.hpp"

namespace swarlife {

/// Converts between plain rows of bits and the interleaved words of kernel/rows.hpp.
class RowLayout {
 public:
  struct Place {
    std::int64_t word;
    int bit;
  };

  RowLayout(std::int64_t width, bool wraps);

  [[nodiscard]] const RowShape& shape() const { return shape_; }
  [[nodiscard]] Place place_of(std::int64_t x) const;

  /// The bits of a word that are cells. The others may hold junk.
  [[nodiscard]] std::uint64_t cells_in(std::int64_t word) const;

  /// The interleaved words lie `stride` apart.
  void interleave(std::span<const std::uint64_t> plain, std::uint64_t* words, int stride) const;
  void flatten(const std::uint64_t* words, int stride, std::span<std::uint64_t> plain) const;

 private:
  RowShape shape_;
  std::array<std::int64_t, 65> run_starts_{};
};

}  // namespace swarlife
