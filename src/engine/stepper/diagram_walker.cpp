#include "engine/stepper/diagram_walker.hpp"

#include <algorithm>
#include <cstdint>
#include <exception>
#include <utility>

#include "rule/tables/diagram_order.hpp"
#include "support/stopwatch.hpp"

namespace swarlife {
namespace {

/// In the instructions by which VectorDiagram counts its cost.
constexpr std::size_t cost_of_a_plain_level = 5;
constexpr double seconds_of_an_instruction = 0.13e-9;

/// In seconds for a cell.
constexpr double without_vectors = 3e-9;
constexpr double around_the_walk = 0.25e-9;

/// A level at a time for a stretch of cells, so that their loads overlap.
void walk_by_stretches(const Diagram& diagram, const Patch& patch) {
  constexpr int stretch = 64;
  for (int y = 0; y < patch.height; ++y) {
    for (int x = 0; x < patch.width; x += stretch) {
      const int count = std::min(stretch, patch.width - x);
      std::array<std::uint32_t, stretch> rows{};
      for (const DiagramLevel& level : diagram.levels) {
        const std::uint8_t* const cells =
            patch.cells + (y + level.cell.dy) * patch.pitch + x + level.cell.dx;
        for (int i = 0; i < count; ++i) rows[i] = level.next[rows[i] + level.class_of[cells[i]]];
      }
      std::copy_n(rows.begin(), count, patch.next + y * patch.next_pitch + x);
    }
  }
}

/// Sifting cannot be interrupted, so it is left out where it could take over some 25 ms.
std::int64_t cells_that_repay_sifting(const Diagram& diagram) {
  constexpr std::int64_t cells_for_an_entry_and_class = 100;
  constexpr std::size_t most_work = 1 << 20;
  const std::size_t work =
      entries_in(diagram) * std::ranges::max(diagram.levels, {}, &DiagramLevel::classes).classes;
  if (work > most_work) return TuningStages::never;
  return cells_for_an_entry_and_class *
         std::max<std::int64_t>(static_cast<std::int64_t>(work), 4096);
}

}  // namespace

DiagramWalker::DiagramWalker(const Diagram& diagram, const ByteKernel& kernel,
                             Evaluation evaluation, std::shared_ptr<Tuning> tuning)
    : diagram_(diagram), kernel_(kernel), tuning_(std::move(tuning)) {
  constexpr std::size_t cells_for_an_entry = 64;
  constexpr std::size_t most_cells_for_tables = 50'000;
  if (kernel.walk_diagram == nullptr || evaluation == Evaluation::interpreted) return;
  const std::size_t for_tables =
      std::min(cells_for_an_entry * entries_in(diagram), most_cells_for_tables);
  stages_.set_marks(static_cast<std::int64_t>(for_tables), cells_that_repay_sifting(diagram),
                    evaluation == Evaluation::tuned_at_once);
}

double DiagramWalker::cell_cost() const {
  const VectorDiagram* const best = best_.load(std::memory_order_acquire);
  if (best == nullptr) return without_vectors;
  return static_cast<double>(best->cost) * seconds_of_an_instruction / whole_vectors(1);
}

void DiagramWalker::tune(std::size_t stage) const {
  const Stopwatch watch;
  const bool has_permutes = kernel_.walk_by_permutes != nullptr;
  for (std::size_t i = stages_.now(); i < stage; ++i) {
    const std::optional<VectorDiagram>& made = made_[i] =
        i == 0 ? vectorised(diagram_, has_permutes)
               : vectorised(in_better_order(diagram_), has_permutes);
    if (made && (best_ == nullptr || made->cost < best_.load()->cost)) best_ = &*made;
  }
  tuning_->note(watch.seconds(), (cell_cost() + around_the_walk) / without_vectors);
}

void DiagramWalker::walk(const Patch& patch) const {
  constexpr int few_columns = 6;
  stages_.count(std::int64_t{patch.width} * patch.height, cells_,
                [&](std::size_t stage) { tune(stage); });
  const VectorDiagram* const best = best_.load(std::memory_order_acquire);
  // A vector looks up every lane, of which an ant would fill only a few.
  const std::size_t plain_cost = cost_of_a_plain_level * diagram_.levels.size() * patch.width;
  if (best != nullptr && best->cost < plain_cost) {
    return (best->takes_permutes ? kernel_.walk_by_permutes : kernel_.walk_diagram)(*best, patch);
  }
  if (patch.width > few_columns) return walk_by_stretches(diagram_, patch);
  ask_one_by_one(diagram_, patch);
}

}  // namespace swarlife
