#pragma once

#include "swarlife/pattern.hpp"

namespace swarlife {

/// The same cells as trees, if they came from a source. Check storage_bytes() first.
Pattern as_tree(const Pattern& pattern);

}  // namespace swarlife
