#pragma once

// The soups that no tank could finish. Most of them grow for ever.

#include <cstdint>
#include <vector>

#include "search/culture.hpp"
#include "search/growth.hpp"

namespace swarlife {

struct SoupFate {
  enum class Kind : std::uint8_t { settled, grows, unresolved };

  Kind kind = Kind::unresolved;
  std::int64_t generations = 0;  // That were run to find it.
};

/// Adds the objects in cells of an even generation, and a code for whatever grows. Its work is
/// bounded.
SoupFate find_fate(CellRows cells, SoupTools& tools, PopulationProbe& probe,
                   std::vector<KindId>& objects);

/// So many cells are not separated at all.
constexpr std::int64_t explosive_population = 250'000;

}  // namespace swarlife
