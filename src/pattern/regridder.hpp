#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "pattern/cell_source.hpp"

namespace swarlife {

/// Cuts blocks at any offset anew, so that their corners are multiples of 16. It passes them on
/// row by row and left to right, and holds two rows.
class Regridder {
 public:
  explicit Regridder(BlockVisit visit) : visit_(std::move(visit)) {}

  /// No block starts higher than the one before it.
  void add(Cell corner, const Block& block);

  void finish();

 private:
  struct Piece {
    std::int64_t x;
    Block cells;
  };

  void pass_on_upper_row();

  BlockVisit visit_;
  std::int64_t top_ = 0;
  std::array<std::vector<Piece>, 2> rows_;
};

}  // namespace swarlife
