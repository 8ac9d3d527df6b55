#pragma once

#include <span>
#include <string>

#include "engine/gpu/gates.hpp"

namespace swarlife::gpu {

/// PTX for a pass over the tiles of tiling.hpp. `columns` has the gates for even generations, and
/// for odd ones if they differ; each output is a line. The parameters are:
///
///   from, to        the boards
///   width, height   in cells
///   pitch           bytes from a row to the next
///   words           to store of each row. They go on round the torus for 31 cells past its width
///   tiles_across
///   left, above     the column 32 before the first, and the row `generations` before the first
///   generations, parity
std::string step_code(std::span<const ColumnGates> columns, bool wraps);

}  // namespace swarlife::gpu
