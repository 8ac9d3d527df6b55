#pragma once

#include "swarlife/pattern.hpp"

namespace swarlife {

/// The same live cells as a tree, if they came from a source. Check storage_bytes() first.
Pattern as_tree(const Pattern& pattern);

}  // namespace swarlife
