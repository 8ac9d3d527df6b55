#pragma once

#include <cstdint>
#include <functional>

#include "pattern/cell_source.hpp"

namespace swarlife::inline render {

/// What the nodes of a tree tell the rasteriser, for cells that have no tree: visits each square of
/// side 2^level that has live cells in `window`, with its column, its row and the share that lives.
void for_each_square(const CellSource& source, const CellBox& window, int level,
                     const std::function<void(Cell square, float density)>& visit);

}  // namespace swarlife::inline render
