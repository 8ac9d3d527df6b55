#pragma once

// Catagolue's codes for what grows. They go by populations; docs/search.md has the definitions.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/rule_tools.hpp"

namespace swarlife {

inline constexpr std::string_view pathological_code = "PATHOLOGICAL";
inline constexpr std::string_view explosive_code = "zz_EXPLOSIVE";

/// A soup is followed up to so many cells, which one thread's memory can separate.
constexpr std::int64_t most_cells_of_soup = 100'000;

/// Even a pattern that is regular is run no further.
constexpr std::int64_t most_cells_to_run = 4 * most_cells_of_soup;

/// No gun or puffer that a soup makes gains so many cells a generation, and chaos soon does.
constexpr std::int64_t most_cells_a_generation = 4;

struct GrowthNames {
  std::vector<PlacedShape> debris{};
  std::vector<std::string> codes{};  ///< Of what is restless.
  /// Linear growth may at first lack its period only because it is still burning through debris.
  bool may_become_regular = false;
};

/// For the `cells` of an even generation, `age`, of a soup on the unbounded plane that has not
/// settled. Cells join into clusters over `window` generations.
GrowthNames name_growth(RuleTools& tools, const CellRows& cells, std::int64_t age,
                        std::int64_t window);

}  // namespace swarlife
