#include "analysis/shape.hpp"

#include <utility>

#include "analysis/object_code.hpp"
#include "engine/cycle_finder.hpp"
#include "support/numbers.hpp"

namespace swarlife::inline analysis {

std::optional<Cycle> cycle_of(const RowStepper& stepper, const CellRows& cells, int parity,
                              std::int64_t patience) {
  const std::size_t most_words = 16 * cells.words().size() + 512;
  CellRows present = cells;
  CellRows next;
  CycleFinder<CellRows>
      later;  // Cells that return to a later generation never return to the first.
  for (std::int64_t time = 1; time <= patience; ++time, parity ^= 1) {
    stepper.step(present, parity, next);
    std::swap(present, next);
    if (present.empty() || present.words().size() > most_words) break;
    if (stepper.alternates() && time % 2 != 0) continue;
    if (const std::optional<Cell> move = cells.move_to(present)) return Cycle{time, *move};
    if (later.landmark() && later.landmark()->move_to(present)) break;
    later.pass(time, [&] { return present; });
  }
  return std::nullopt;
}

Shape::Shape(const RowStepper& stepper, const CellRows& first, int first_parity, const Cycle& cycle)
    : Cycle(cycle),
      apgcode(object_code(stepper, first, first_parity, period, moves())),
      cells(first),
      parity_(first_parity),
      spacing_(1 + period * std::ssize(first.words()) / (1 << 14)) {
  CellRows present = first;
  CellRows next;
  for (std::int64_t time = 0; time < period; ++time) {
    if (time % spacing_ == 0) phases_.push_back(present);
    populations.push_back(present.population());
    extent = hull(extent, present.box());
    stepper.step(present, static_cast<int>((parity_ + time) % 2), next);
    std::swap(present, next);
  }
}

Shape::Phase Shape::at(const RowStepper& stepper, std::int64_t time, CellRows& scratch) const {
  const std::int64_t turns = floor_div(time, period);
  const std::int64_t phase = time - turns * period;
  const Cell offset{turns * move.x, turns * move.y};
  if (spacing_ == 1) return {phases_[phase], offset};
  const std::int64_t kept = phase / spacing_;
  scratch = stepper.after(phases_[kept], static_cast<int>((parity_ + kept * spacing_) % 2),
                          phase % spacing_);
  return {scratch, offset};
}

std::size_t Shape::bytes() const {
  std::size_t sum = sizeof(Shape) + apgcode.size() + cells.words().size_bytes() +
                    populations.size() * sizeof(populations[0]);
  for (const CellRows& phase : phases_) sum += 2 * sizeof(phase) + phase.words().size_bytes();
  return sum;
}

}  // namespace swarlife::inline analysis
