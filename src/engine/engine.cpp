#include "engine/engine.hpp"

#include <fmt/core.h>

#include "pattern/access.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife {

Footprint Engine::footprint() {
  const Pattern cells = pattern();
  return {cells.population(), cells.bounding_box()};
}

void Engine::set_cells(std::span<const Cell> cells, bool alive) {
  load(with_cells(pattern(), cells, alive), BigInt(generation_));
}

void require_memory(std::string_view what, double bytes, std::uint64_t budget) {
  if (bytes <= static_cast<double>(budget)) return;
  throw MemoryError(fmt::format("{} needs {} of memory, but the budget is {}", what,
                                format_bytes(bytes), format_bytes(static_cast<double>(budget))));
}

}  // namespace swarlife
