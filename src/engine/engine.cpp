#include "engine/engine.hpp"

namespace swarlife {

Footprint Engine::footprint() {
  const Pattern cells = view();
  return {cells.population(), cells.bounding_box()};
}

void Engine::set_cells(std::span<const Cell> cells, bool alive) {
  const Pattern edit = Pattern::from_cells(cells);
  load(alive ? pattern() | edit : pattern() - edit, BigInt(generation_));
}

}  // namespace swarlife
