#pragma once

#include "swarlife/io.hpp"
#include "swarlife/universe.hpp"

namespace swarlife::inline analysis {

inline bool is_small_step(const BigInt& generations) { return generations < 16; }

/// A universe that suits a look at the cells after every `step` generations. Where `options` leave
/// the choice, small steps get the quick engine unless the grid is bounded or the pattern large.
Universe universe_for_steps_of(const BigInt& step, const Document& document,
                               const UniverseOptions& options);

/// The same cells. A soup is made in full, so that it is not made again at every look.
Pattern stored_pattern(const Pattern& pattern, std::uint64_t budget);

/// Whether empty space is alive in odd generations, as under B0 without S8.
inline bool alternates(const Rule& rule) { return rule.next(0) && !rule.next(511); }

}  // namespace swarlife::inline analysis
