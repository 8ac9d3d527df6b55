#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "pattern/state_tree.hpp"
#include "swarlife/geometry.hpp"

namespace swarlife {

/// The 2x2 blocks that hold a block which lies `inset` from their corner.
std::array<Block, 4> spread_over_four(const Block& block, Cell inset);
std::array<StateBlock, 4> spread_over_four(const StateBlock& block, Cell inset);

/// The other way round.
inline Block block_within(const std::array<const Block*, 4>& four, Cell inset) {
  Block block{};
  for (int y = 0; y < block_side; ++y) {
    const std::int64_t row = (inset.y + y) % block_side;
    const std::int64_t left = (inset.y + y) / block_side * 2;
    const std::uint32_t wide = (*four[left])[row] | std::uint32_t{(*four[left + 1])[row]}
                                                        << block_side;
    block[y] = static_cast<std::uint16_t>(wide >> inset.x);
  }
  return block;
}

/// Cuts blocks at any offset anew, so that their corners are multiples of 16. It passes them on
/// row by row and left to right, and holds two rows. `Cells` is Block or StateBlock.
template <class Cells>
class Regridder {
 public:
  using Visit = std::function<void(Cell corner, const Cells& block)>;

  explicit Regridder(Visit visit) : visit_(std::move(visit)) {}

  /// No block starts higher than the one before it.
  void add(Cell corner, const Cells& block);

  void finish();

 private:
  struct Piece {
    std::int64_t x;
    Cells cells;
  };

  void pass_on_upper_row();

  Visit visit_;
  std::int64_t top_ = 0;
  std::array<std::vector<Piece>, 2> rows_;
};

}  // namespace swarlife
