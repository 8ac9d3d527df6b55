#pragma once

// B3/S23 on a strip that is one word wide, for patterns too small to repay tiles.

#include <cstdint>

namespace swarlife {

/// Rows come in groups of this many.
constexpr int narrow_group = 4;

struct RowSpan {
  std::int64_t first = 0;
  std::int64_t end = 0;
};

/// Runs `count` rows in place, lowest bit first, with dead cells at both sides. At each end a group
/// is empty for every four generations or part of them. Returns the rows that may have cells.
using NarrowKernel = RowSpan (*)(std::uint64_t* rows, std::int64_t count, int generations);

}  // namespace swarlife
