#pragma once

// History and Super rules: a two-state rule whose odd states are alive, and whose other bits are
// marks that record the run. Only a wall changes it.

#include "rule/definition.hpp"
#include "rule/spelling.hpp"

namespace swarlife {

Rule marked_rule(const SpelledTable& base, Rule::Family family);

/// The cells, as bits of a Table's index, from which a wall kills. The rule has marks.
unsigned wall_reach(const Rule& rule);

}  // namespace swarlife
