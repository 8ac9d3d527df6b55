#include "engine/lasting_pattern.hpp"

#include <algorithm>

#include "engine/universe_access.hpp"
#include "formats/spool.hpp"
#include "pattern/access.hpp"
#include "pattern/layers.hpp"

namespace swarlife {

Pattern lasting_pattern(Engine& engine) {
  constexpr std::uint64_t always_fits = 1 << 20;
  const std::uint64_t budget = engine.settings().memory;
  const std::uint64_t used = engine.memory_in_use();
  const std::uint64_t most_held = std::max(budget / (used > budget / 4 ? 32 : 8), always_fits);
  if (used <= most_held) return engine.pattern();
  Pattern cells = engine.view();
  if (PatternAccess::source(cells) == nullptr) return cells;
  return bytes_of_all_layers(cells) <= static_cast<double>(most_held) ? engine.pattern()
                                                                      : spooled(cells);
}

Pattern lasting_pattern(const Universe& universe) {
  return lasting_pattern(UniverseAccess::engine(universe));
}

Pattern view_of(const Universe& universe) { return UniverseAccess::engine(universe).view(); }

std::uint64_t spare_memory(const Universe& universe) {
  const Engine& engine = UniverseAccess::engine(universe);
  return engine.settings().memory - std::min(engine.settings().memory, engine.memory_in_use());
}

}  // namespace swarlife
