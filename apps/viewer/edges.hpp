#pragma once

// Cells that an edit takes over the edge of a bounded grid.

#include "swarlife/pattern.hpp"
#include "swarlife/rule.hpp"

namespace swarlife::viewer {

/// Some cells, and a box that goes wherever they go.
struct Piece {
  Pattern cells;
  Box box;

  [[nodiscard]] Piece translated(const BigInt& dx, const BigInt& dy) const;
  [[nodiscard]] Piece oriented(Orientation orientation) const;
};

/// The piece, taken whole round a torus until the middle of its box is on the grid.
Piece brought_onto(const Grid& grid, const Piece& piece);

/// The part of `box` that lies on the grid.
Box part_on(const Grid& grid, const Box& box);

}  // namespace swarlife::viewer
