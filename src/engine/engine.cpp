#include "engine/engine.hpp"

#include "pattern/access.hpp"

namespace swarlife {

Footprint Engine::footprint() {
  const Pattern cells = pattern();
  return {cells.population(), cells.bounding_box()};
}

void Engine::set_cells(std::span<const Cell> cells, bool alive) {
  load(with_cells(pattern(), cells, alive), BigInt(generation_));
}

}  // namespace swarlife
