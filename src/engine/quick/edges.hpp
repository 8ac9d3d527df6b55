#pragma once

// The edges of a bounded grid, for tiles that know only the unbounded plane. Before each generation
// the live cells on an edge are copied to just outside the edge joined to it; after it, all that is
// outside is erased. Cells are counted from the grid's corner.

#include "engine/quick/tile_grid.hpp"

namespace swarlife {

/// Whether the tile at a position, in either phase, has cells on an edge or beyond.
bool touches_edge(const Grid& grid, Cell position);

void copy_across_edges(const Grid& grid, TileGrid& tiles);

/// Does not need new tiles, so it cannot run out of memory.
void erase_outside(const Grid& grid, TileGrid& tiles);

}  // namespace swarlife
