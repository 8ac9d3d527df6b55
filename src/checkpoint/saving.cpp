#include "checkpoint/saving.hpp"

#include <algorithm>

#include "engine/universe_access.hpp"
#include "formats/output.hpp"

namespace swarlife {

void write_universe(const ByteSink& sink, const Universe& universe,
                    const std::vector<std::string>& comments, Format format,
                    const WarningHandler& warn) {
  Engine& engine = UniverseAccess::engine(universe);
  const Document state{engine.view(), universe.rule(), universe.generation(), comments};
  const std::uint64_t budget = engine.settings().memory;
  write_document(sink, state, format, warn, budget - std::min(budget, engine.memory_in_use()));
}

}  // namespace swarlife
