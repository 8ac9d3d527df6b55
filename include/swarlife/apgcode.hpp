#pragma once

#include <string>

#include "swarlife/io.hpp"

namespace swarlife {

/// The apgcode that identify() gives, such as `xq4_153`, in far less time. Empty unless the pattern
/// is a still life, an oscillator or a spaceship with up to 2 million cells in all phases.
std::string apgcode_of(const Document& document);

/// What follows the underscore in an apgcode, for this one phase in its best orientation: `153` for
/// half of the glider's phases. Throws Error if it is more than a million cells wide or high.
std::string apgcode_body(const Pattern& phase);

}  // namespace swarlife
