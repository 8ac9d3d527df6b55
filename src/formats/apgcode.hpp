#pragma once

// The names that Catagolue gives to objects, such as xq4_153 for the glider.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "swarlife/pattern.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {

/// Whether the text is one word that starts like an apgcode, even of a kind that holds no cells.
bool looks_like_apgcode(std::string_view text);

/// The cells of an `xs`, `xp` or `xq` code, from (0, 0). The rule says which states its layers
/// stand for. Throws Error.
Pattern decode_apgcode(std::string_view code, const Rule& rule = {});

/// A bit for each layer of a code in which a cell of this state appears.
int apgcode_layers_of(int state, const Rule& rule);

/// What follows the first underscore in a code for these cells as they lie. In place of its state,
/// each has its apgcode_layers_of(). There is at least one.
std::string layered_apgcode_body(std::span<const CellState> cells);

/// Whether `body` is preferred to `best`: it is shorter, or as long and first in ASCII order.
/// Any body is preferred to an empty one.
bool is_better_apgcode_body(std::string_view body, std::string_view best);

/// The best body for an object with these phases, in any orientation. `0` if there are no cells.
/// Throws Error if a phase is more than a million cells wide or high.
std::string canonical_apgcode_body(std::span<const Pattern> phases);

}  // namespace swarlife
