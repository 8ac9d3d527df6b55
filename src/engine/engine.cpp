#include "engine/engine.hpp"

#include "engine/parts/envelope.hpp"

namespace swarlife {

Footprint footprint_of(const CellCount& count, const BigInt& x, const BigInt& y) {
  if (count.population == 0) return {};
  return {count.population,
          Box{x + count.box.x, y + count.box.y, count.box.width, count.box.height}};
}

Footprint Engine::footprint() {
  const Pattern cells = view();
  return {cells.population(), cells.bounding_box()};
}

void Engine::set_cells(std::span<const Cell> cells, bool alive) {
  const Pattern edit = Pattern::from_cells(cells);
  load(alive ? pattern() | edit : pattern() - edit, BigInt(generation_));
}

void Engine::advance_inner(Engine& inner, const BigInt& target, const KeepGoing& keep_going) {
  try {
    inner.advance_to(target, [&](double partial) {
      generation_ = inner.generation();
      return keep_going(partial);
    });
  } catch (...) {
    generation_ = inner.generation();
    throw;
  }
  generation_ = inner.generation();
}

void Engine::add_cells_to(Envelope& envelope) { envelope.add(view()); }

}  // namespace swarlife
