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

/// The piece, taken whole across joined edges until the middle of its box is on the grid.
Piece brought_onto(const Grid& grid, Piece piece);

/// With the cells beyond a joined edge brought in at the other side. Cells stay outside beyond a
/// dead edge or a sphere's, and if they span more than the grid, since they would overlap.
Pattern wrapped_onto(const Grid& grid, Pattern cells);

/// The part of `box` that lies on the grid.
Box part_on(const Grid& grid, const Box& box);

}  // namespace swarlife::viewer
