#include "analysis/shape.hpp"

#include <utility>

#include "analysis/object_code.hpp"
#include "engine/cycle_finder.hpp"
#include "support/numbers.hpp"

namespace swarlife::inline analysis {

std::optional<Cycle> cycle_of(const RowStepper& stepper, const CellRows& cells, int parity,
                              std::int64_t patience, std::optional<std::int64_t> most_cells) {
  // No known object swells so much, and an explosion soon does.
  const std::size_t most_words = 16 * cells.words().size() + 512;
  CellRows present = cells;
  CellRows next;
  // Cells that return to a later generation never return to the first.
  CycleFinder<CellRows> later;
  for (std::int64_t time = 1; time <= patience; ++time, parity ^= 1) {
    stepper.step(present, parity, next);
    std::swap(present, next);
    if (most_cells) *most_cells -= present.population();
    if (present.empty() || (most_cells ? *most_cells < 0 : present.words().size() > most_words))
      break;
    if (stepper.alternates() && time % 2 != 0) continue;
    if (const std::optional<Cell> move = cells.move_to(present)) return Cycle{time, *move};
    if (later.landmark() && later.landmark()->move_to(present)) break;
    later.pass(time, [&] { return present; });
  }
  return std::nullopt;
}

Shape::Shape(const RowStepper& stepper, const CellRows& first, int first_parity, const Cycle& cycle)
    : Cycle(cycle),
      apgcode(object_code(stepper, first, first_parity, period, moves(), {}, &to_code)),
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
  extent = grown(extent, stepper.range() - 1);
}

std::size_t Shape::bytes() const {
  std::size_t sum = sizeof(Shape) + apgcode.size() + cells.words().size_bytes() +
                    populations.size() * sizeof(populations[0]);
  for (const CellRows& phase : phases_) sum += 2 * sizeof(phase) + phase.words().size_bytes();
  return sum;
}

void PlacedShape::add_words(const RowStepper& stepper, std::int64_t time,
                            std::vector<CellRows::Word>& words) const {
  const std::int64_t turns = floor_div(time, shape->period);
  const std::int64_t phase = time - turns * shape->period;
  const auto add = [&, offset = corner + turns * shape->move](const CellRows& cells) {
    for (const CellRows::Word& word : cells.words()) words.push_back(word.moved(offset));
  };
  if (shape->spacing_ == 1) return add(shape->phases_[phase]);
  const std::int64_t skipped = phase % shape->spacing_;
  add(stepper.after(shape->phases_[phase / shape->spacing_],
                    static_cast<int>((shape->parity_ + phase - skipped) % 2), skipped));
}

void append_moved(std::vector<PlacedShape>& list, std::span<const PlacedShape> objects,
                  Cell offset) {
  for (const auto& [shape, corner] : objects) list.push_back({shape, corner + offset});
}

CellRows cells_of(std::span<const PlacedShape> objects, const RowStepper& stepper,
                  std::int64_t time) {
  std::vector<CellRows::Word> words;
  words.reserve(4 * objects.size());
  for (const PlacedShape& object : objects) object.add_words(stepper, time, words);
  return CellRows::from_words(words);
}

}  // namespace swarlife::inline analysis
