#include "engine/lasting_pattern.hpp"

#include <algorithm>

#include "formats/block_spool.hpp"
#include "pattern/access.hpp"

namespace swarlife {

Pattern lasting_pattern(Engine& engine) {
  constexpr std::uint64_t always_fits = 1 << 20;
  const std::uint64_t most_held = std::max(engine.settings().memory / 8, always_fits);
  if (engine.memory_in_use() <= most_held) return engine.pattern();
  Pattern cells = engine.view();
  const CellSource* source = PatternAccess::source(cells);
  if (source == nullptr) return cells;
  if (storage_bytes(cells) <= static_cast<double>(most_held)) return engine.pattern();
  BlockSpool spool;
  source->read_blocks(source->frame(), [&](Cell corner, const Block& block) {
    spool.add(corner.x / block_side, corner.y / block_side, block);
  });
  const Box frame = PatternAccess::frame(cells);
  return std::move(spool).finish(frame.x, frame.y);
}

}  // namespace swarlife
