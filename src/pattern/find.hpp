#pragma once

#include "swarlife/pattern.hpp"

namespace swarlife {

/// As stamped(), for two-state patterns and a stamp of up to 1,024 cells across.
Pattern stamped_by_windows(const Pattern& places, const Pattern& stamp);

}  // namespace swarlife
