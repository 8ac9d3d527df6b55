#pragma once

#include <cstdint>

#include "pattern/tree.hpp"
#include "swarlife/raster.hpp"

namespace swarlife::inline render {

/// Adds to each pixel the block's live cells that it covers. A pixel is 2^shift cells a side, less
/// than a block. (x, y) counts in cells from the raster's corner, and may lie outside it.
void add_cell_counts(Raster& raster, int shift, const Block& block, std::int64_t x, std::int64_t y);

}  // namespace swarlife::inline render
