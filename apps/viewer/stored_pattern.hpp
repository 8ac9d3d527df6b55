#pragma once

#include <cstdint>

#include "swarlife/pattern.hpp"

namespace swarlife::viewer {

/// The same cells. A soup is made in full, so that it is not made again at every look.
Pattern stored_pattern(const Pattern& pattern, std::uint64_t budget);

}  // namespace swarlife::viewer
