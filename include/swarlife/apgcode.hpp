#pragma once

#include <string>

#include "swarlife/pattern.hpp"

namespace swarlife {

/// What follows the underscore in an apgcode, for this one phase in its best orientation: `153` for
/// half of the glider's phases. Throws Error if it is more than a million cells wide or high.
std::string apgcode_body(const Pattern& phase);

}  // namespace swarlife
