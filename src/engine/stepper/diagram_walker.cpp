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

constexpr std::size_t never = SIZE_MAX;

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
std::size_t cells_that_repay_sifting(const Diagram& diagram) {
  constexpr std::size_t cells_for_an_entry_and_class = 100;
  constexpr std::size_t most_work = 1 << 20;
  const std::size_t work =
      entries_in(diagram) * std::ranges::max(diagram.levels, {}, &DiagramLevel::classes).classes;
  return work > most_work ? never
                          : cells_for_an_entry_and_class * std::max<std::size_t>(work, 4096);
}

}  // namespace

DiagramWalker::DiagramWalker(const Diagram& diagram, const ByteKernel& kernel,
                             Evaluation evaluation, std::shared_ptr<Tuning> tuning)
    : diagram_(diagram), kernel_(kernel), tuning_(std::move(tuning)) {
  constexpr std::size_t cells_for_an_entry = 64;
  constexpr std::size_t most_cells_for_tables = 50'000;
  cells_that_repay_ = {std::min(cells_for_an_entry * entries_in(diagram), most_cells_for_tables),
                       cells_that_repay_sifting(diagram), never};
  is_claimed_ = kernel.walk_diagram == nullptr || evaluation == Evaluation::interpreted;
  if (evaluation == Evaluation::tuned_at_once) count(never - 1);
}

double DiagramWalker::cell_cost() const {
  const VectorDiagram* const best = best_.load(std::memory_order_acquire);
  if (best == nullptr) return without_vectors;
  return static_cast<double>(best->cost) * seconds_of_an_instruction / whole_vectors(1);
}

void DiagramWalker::take_next_stage() const {
  const Stopwatch watch;
  const bool has_permutes = kernel_.walk_by_permutes != nullptr;
  std::optional<VectorDiagram>& made = made_[next_stage_];
  made = next_stage_++ == 0 ? vectorised(diagram_, has_permutes)
                            : vectorised(in_better_order(diagram_), has_permutes);
  if (made && (best_ == nullptr || made->cost < best_.load()->cost)) best_ = &*made;
  tuning_->note(watch.seconds(), (cell_cost() + around_the_walk) / without_vectors);
}

void DiagramWalker::count(std::size_t cells) const noexcept {
  if (is_claimed_.load(std::memory_order_relaxed)) return;
  const std::size_t so_far = cells_ += cells;
  if (so_far < cells_that_repay_[next_stage_] || is_claimed_.exchange(true)) return;
  try {
    while (so_far >= cells_that_repay_[next_stage_]) take_next_stage();
    is_claimed_ = cells_that_repay_[next_stage_] == never;
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    // Without the memory for better, the present way gives the same cells.
  }
}

void DiagramWalker::walk(const Patch& patch) const {
  constexpr int few_columns = 6;
  count(static_cast<std::size_t>(patch.width) * patch.height);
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
