#pragma once

// What a periodic core emits, and the proof that it goes on for ever.
//
// Seen from the core, every object that is not part of it glides along a straight ray. Draw a box
// so far around the core that nothing active can reach its edge within a period, even at the speed
// of light. The objects outside it whose rays never touch it have gone; call the other cells kept.
// If one period later
//
//   1. the kept cells are there again, with all that lay within the same distance of them,
//   2. the rest are the objects that had gone, and some new ones,
//   3. all of those run alone for ever, and the new ones have gone too, and
//   4. no later copy of a new one can cross the way of an object with another velocity,
//
// then the next period starts just as this one did, and by induction so do all. A copy has the same
// neighbours of its own velocity as the one before it had, by 1, and those did it no harm, by 3.

#include <cstdint>
#include <optional>

#include "analysis/separator.hpp"
#include "swarlife/identify.hpp"

namespace swarlife::inline analysis {

/// One generation, in groups that run alone for `window` generations. The restless ones are active.
struct Scene {
  CellRows cells{};
  int parity = 0;
  std::int64_t window = 0;
  Ash ash{};
};

/// Whether the cells of `first` in `box`, and no others, lie `move` further on in `later`.
bool recurs(const CellRows& first, const CellRows& later, const CellBox& box, Cell move);

/// Around what is active, and the objects that have the velocity of `cycle`.
CellBox core_of(const Scene& scene, const Cycle& cycle);

/// The new objects, if 1 and 2 hold for this margin. `later` is one period after the scene.
std::optional<ObjectCounts> seen_emission(Separator& separator, const Scene& scene,
                                          const CellRows& later, const Cycle& cycle,
                                          std::int64_t margin);

/// The new objects, if all four hold.
std::optional<ObjectCounts> proven_emission(Separator& separator, const Scene& scene,
                                            const CellRows& later, const Cycle& cycle);

}  // namespace swarlife::inline analysis
