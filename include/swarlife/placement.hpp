#pragma once

// Putting a pattern on a grid.

#include "swarlife/pattern.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {

/// Moved so that its bounding box lies as a grid of that size does: the top-left cell is
/// (-(width/2), -(height/2)).
Pattern centred(const Pattern& pattern);

/// The same, for a pattern that is to keep its place in `box`.
Pattern centred(const Pattern& pattern, const Box& box);

/// The box with the place and the length of the grid along each side that is bounded.
Box fitted_to_grid(const Box& box, const Grid& grid);

/// Without the cells that lie outside the grid.
Pattern cropped_to_grid(const Pattern& pattern, const Grid& grid);

/// On a torus, each cell outside comes in at the opposite edge. Other grids change nothing.
Pattern wrapped_onto_grid(const Pattern& pattern, const Grid& grid);

}  // namespace swarlife
