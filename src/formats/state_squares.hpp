#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "formats/macrocell_lines.hpp"
#include "formats/writing.hpp"
#include "pattern/state_tree.hpp"

namespace swarlife {

/// The squares of a macrocell file that has more than two states. 0 is an empty one of any level.
class StateSquares {
 public:
  /// At level 1 the children are states.
  NodeId add(int level, const Quad& children);

  /// An 8x8 leaf in the two-state form.
  NodeId add(SmallSquare cells);

  [[nodiscard]] std::uint64_t bytes() const {
    return tree_.bytes() + small_.size() * sizeof(Small);
  }

  /// The square, with its top-left cell at (x, y).
  Pattern finish(NodeId root, int level, const BigInt& x, const BigInt& y) &&;

 private:
  /// Up to leaf_level, in the top-left corner of 8x8 cells.
  using Small = std::array<std::uint8_t, std::size_t{leaf_side} * leaf_side>;

  NodeId add(const Small& cells);
  void draw(const Quad& children, int half, std::uint8_t* rows, int pitch) const;

  std::vector<Small> small_{Small{}};
  StateTree tree_;
};

/// The lines of a macrocell file in that form, each distinct square once and children first.
void put_state_squares(TextBuffer& out, const StateTree& tree);

}  // namespace swarlife
