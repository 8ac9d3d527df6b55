#pragma once

// A Cordership is a swarm of engines, sparks and debris that holds together only over hundreds of
// generations, so the usual ways to separate cells leave it in pieces. But a stream of them gives
// itself away: all that a period adds to the pattern is the oldest ship.

#include <optional>

#include "analysis/emission.hpp"
#include "analysis/forecast.hpp"

namespace swarlife::inline analysis {

/// The objects in a few cells that return as a whole.
std::optional<Forecast> forecast_of_whole(Separator& separator, const CellRows& cells, int parity);

/// The objects as they lie at another time, whose generation has the given parity.
std::vector<PlacedShape> objects_at(Separator& separator, const Forecast& forecast,
                                    std::int64_t time, int parity);

/// Whether the cells run as the forecast says for a whole period of it.
bool follows(const Forecast& forecast, CellRows cells, int parity);

/// The scene with the ships of such a stream as objects. `later` is one period after it.
std::optional<Scene> with_whole_ships(Separator& separator, const Scene& scene,
                                      const CellRows& later, const Cycle& cycle);

}  // namespace swarlife::inline analysis
