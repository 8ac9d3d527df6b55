#pragma once

// B3/S23 on a strip that is one word wide, for patterns too small to repay tiles.

#include <cstdint>

namespace swarlife {

/// The rows after the last that may be read and written.
constexpr int narrow_overrun = 4;

/// Writes the next generation of `count` rows, lowest bit first, with dead cells at both sides.
/// It also reads the row before them and the row after.
using NarrowKernel = void (*)(const std::uint64_t* from, std::uint64_t* to, std::int64_t count);

}  // namespace swarlife
