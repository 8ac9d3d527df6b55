#pragma once

#include <functional>

#include "swarlife/raster.hpp"

namespace swarlife::inline render {

/// paint() at a scale whose cells are hexagons or triangles. `draw` gives a pixel for each cell.
Raster paint_shapes(const std::function<Raster(const Viewport&)>& draw, const Grid& grid,
                    const View& view);

}  // namespace swarlife::inline render
