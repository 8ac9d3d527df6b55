#pragma once

// Guns and puffers whose output never repeats. They show at the sides of the pattern that have
// moved out. A puffer has an engine at such a side. Behind the sides of a gun everything flies
// away.

#include <cstdint>
#include <optional>

#include "analysis/rule_tools.hpp"
#include "analysis/watch.hpp"

namespace swarlife::inline analysis {

/// How the front of a puffer recurs, or for a gun a cycle that does not move. It is only observed.
/// `cells`, of a generation of `parity`, have grown out of the box `start`.
std::optional<Cycle> find_irregular_emitter(RuleTools& tools, Watch& watch, const CellRows& cells,
                                            int parity, const CellBox& start);

}  // namespace swarlife::inline analysis
