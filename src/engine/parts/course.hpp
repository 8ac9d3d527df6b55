#pragma once

#include <cstdint>
#include <span>

#include "swarlife/geometry.hpp"

namespace swarlife {

/// Where a periodic part can be: at time t its cells lie in `box`, moved by shift * t / period.
struct Course {
  CellBox box;
  std::int64_t period = 1;
  Cell shift{};
  /// It stays in place, and is known to keep away from all others that are rooted.
  bool is_rooted = false;

  [[nodiscard]] bool moves() const { return shift != Cell{}; }
};

/// A time before which no two parts come within `distance` of each other, or infinity. All are
/// known to stay further apart than that up to the time `watched`.
double earliest_meeting(std::span<const Course> courses, std::int64_t distance,
                        std::int64_t watched);

}  // namespace swarlife
