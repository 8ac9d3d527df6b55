#include "kernel/rule_programs.hpp"

#include <exception>

#include "rule/circuit_draft.hpp"
#include "support/stopwatch.hpp"

namespace swarlife {
namespace {

/// Of a strip in an engine, in instructions.
double cost_of(const Program& program, bool has_merged_gates) {
  constexpr double around_the_circuit = 300;
  constexpr double gates_in_a_merged_one = 1.8;
  return around_the_circuit + static_cast<double>(program.steps().size()) / program.squares() /
                                  (has_merged_gates ? gates_in_a_merged_one : 1);
}

}  // namespace

template <class MakeCircuit>
RulePrograms::Owned RulePrograms::compiled(std::span<const CodeTarget> targets,
                                           MakeCircuit make_circuit) const {
  const auto even = std::make_shared<const Program>(make_circuit(tables_[0]), targets);
  if (tables_[1] == tables_[0]) return {even, even};
  return {even, std::make_shared<const Program>(make_circuit(tables_[1]), targets)};
}

RulePrograms::RulePrograms(const std::array<Table, 2>& tables, std::vector<CodeTarget> targets,
                           std::shared_ptr<SharedCircuits> shared, bool tuned_at_once)
    : tables_(tables), targets_(std::move(targets)), shared_(std::move(shared)) {
  if (tuned_at_once) {
    is_claimed_ = true;
    tune(best_stage);
    return;
  }
  // The time to tune grows as the square of the gates, and that of a strip in proportion. The step
  // from fair to best costs more and gains far less.
  constexpr std::int64_t strips_for_each_gate = 400;
  constexpr std::int64_t wait_for_best = 200;
  constexpr std::int64_t interpreter_slowdown = 4;
  // A draft is compiled only once, for any drift. Merging its gates would take ten times as long.
  const std::array plain{CodeTarget{targets_[0].dialect, targets_[0].vector_bytes, 0, false}};
  std::int64_t strips = 0;
  programs_[draft_stage] = compiled(plain, [&](const Table& table) {
    Circuit draft = draft_circuit(table);
    strips += strips_for_each_gate * std::ssize(draft.gates);
    return draft;
  });
  if (programs_[draft_stage][0]->machine_code(0) == nullptr) strips /= interpreter_slowdown;
  strips_that_repay_ = {0, strips, wait_for_best * strips};
}

void RulePrograms::tune(std::size_t stage) {
  const Stopwatch watch;
  const std::scoped_lock lock(shared_->mutex);
  const CircuitQuality quality = stage == best_stage ? CircuitQuality::best : CircuitQuality::fair;
  programs_[stage] = compiled(targets_, [&](const Table& table) {
    for (const SharedCircuits::Found& found : shared_->circuits) {
      if (found.table == table && found.quality >= quality) return found.circuit;
    }
    shared_->circuits.push_back({table, quality, synthesize(table, quality)});
    return shared_->circuits.back().circuit;
  });
  const Owned& draft = programs_[draft_stage];
  const double gain = draft[0]
                          ? cost_of(*programs_[stage][0], targets_[0].dialect == Dialect::avx512) /
                                cost_of(*draft[0], false)
                          : 1;
  shared_->tuning->note(watch.seconds(), gain);
  stage_.store(stage, std::memory_order_release);
}

Programs RulePrograms::programs_for(std::int64_t strips) noexcept {
  if (!is_claimed_.load(std::memory_order_relaxed)) {
    const std::int64_t so_far = shared_->strips += strips;
    const std::size_t due = so_far > strips_that_repay_[best_stage]   ? best_stage
                            : so_far > strips_that_repay_[fair_stage] ? fair_stage
                                                                      : draft_stage;
    if (due > stage_ && !is_claimed_.exchange(true)) {
      try {
        if (due > stage_) tune(due);
        is_claimed_ = stage_ == best_stage;
      } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
        // Without the memory for better, the present circuits give the same cells.
      }
    }
  }
  const Owned& best = programs_[stage_.load(std::memory_order_acquire)];
  return {best[0].get(), best[1].get()};
}

}  // namespace swarlife
