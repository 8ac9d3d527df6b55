#pragma once

#include <optional>

#include "swarlife/pattern.hpp"

namespace swarlife {

/// The live cell nearest to (x, y), as a box of one cell; none in an empty pattern. Where hundreds
/// of places are almost equally far, as along a distant stream of gliders, it is one of those.
std::optional<Box> nearest_cell(const Pattern& pattern, const BigInt& x, const BigInt& y);

}  // namespace swarlife
