#pragma once

// Catagolue's soups: the 256 bits of the SHA-256 of an id, laid out by a symmetry.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "swarlife/pattern.hpp"

namespace swarlife {

struct SoupSymmetry;

/// Throws Error on an unknown name.
const SoupSymmetry& soup_symmetry(std::string_view name);
std::string_view name_of(const SoupSymmetry& symmetry);

/// Throws Error unless the seed can stand in every format and on a terminal.
void check_seed(std::string_view seed);

/// In lower-case hexadecimal.
std::string md5_text(std::string_view text);

class SoupCells {
 public:
  SoupCells(std::string_view id, const SoupSymmetry& symmetry);

  /// Holds all the cells.
  [[nodiscard]] const CellBox& box() const { return box_; }

  /// Calls visit(x, y, bits) for pieces of rows. Bit i is the cell (x + i, y).
  template <class Visit>
  void for_each_piece(Visit visit) const {
    const std::uint32_t* word = words_.data();
    for (std::int64_t y = box_.y; y < end_y(box_); ++y) {
      for (std::int64_t x = box_.x; x < end_x(box_); x += 32) visit(x, y, *word++);
    }
  }

  [[nodiscard]] Pattern pattern() const;

 private:
  CellBox box_;
  std::array<std::uint32_t, 32> words_{};
};

}  // namespace swarlife
