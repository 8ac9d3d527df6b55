#include "checkpoint/saving.hpp"

#include <algorithm>

#include "engine/universe_access.hpp"
#include "formats/block_spool.hpp"
#include "formats/output.hpp"
#include "pattern/access.hpp"

namespace swarlife {

void write_universe(const ByteSink& sink, const Universe& universe,
                    const std::vector<std::string>& comments, Format format,
                    const WarningHandler& warn) {
  Engine& engine = UniverseAccess::engine(universe);
  const Document state{engine.view(), universe.rule(), universe.generation(), comments};
  const std::uint64_t budget = engine.settings().memory;
  write_document(sink, state, format, warn, budget - std::min(budget, engine.memory_in_use()));
}

Pattern lasting_pattern(const Universe& universe) {
  Engine& engine = UniverseAccess::engine(universe);
  const Pattern cells = engine.view();
  const CellSource* source = PatternAccess::source(cells);
  if (source == nullptr) return cells;
  if (8 * storage_bytes(cells) <= static_cast<double>(engine.settings().memory)) {
    return engine.pattern();
  }
  BlockSpool spool;
  source->read_blocks(source->frame(), [&](Cell corner, const Block& block) {
    spool.add(corner.x / block_side, corner.y / block_side, block);
  });
  const Box frame = PatternAccess::frame(cells);
  return std::move(spool).finish(frame.x, frame.y);
}

}  // namespace swarlife
