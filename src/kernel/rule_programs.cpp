#include "kernel/rule_programs.hpp"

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
  // The time to tune grows as the square of the gates, and that of a strip in proportion. The step
  // from fair to best costs more and gains far less.
  constexpr std::int64_t strips_for_each_gate = 250;
  constexpr std::int64_t wait_for_best = 300;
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
  stages_.set_marks(strips, wait_for_best * strips, tuned_at_once);
}

void RulePrograms::tune(std::size_t stage) {
  const Stopwatch watch;
  const std::scoped_lock lock(shared_->mutex);
  const CircuitQuality quality =
      stage == TuningStages::last ? CircuitQuality::best : CircuitQuality::fair;
  programs_[stage] = compiled(targets_, [&](const Table& table) {
    for (const SharedCircuits::Found& found : shared_->circuits) {
      if (found.table == table && found.quality >= quality) return found.circuit;
    }
    shared_->circuits.push_back({table, quality, synthesize(table, quality)});
    return shared_->circuits.back().circuit;
  });
  const bool has_merged_gates = targets_[0].dialect == Dialect::avx512;
  shared_->tuning->note(watch.seconds(), cost_of(*programs_[stage][0], has_merged_gates) /
                                             cost_of(*programs_[draft_stage][0], false));
}

Programs RulePrograms::programs_for(std::int64_t strips) noexcept {
  stages_.count(strips, shared_->strips, [&](std::size_t stage) { tune(stage); });
  const Owned& best = programs_[stages_.now()];
  return {best[0].get(), best[1].get()};
}

}  // namespace swarlife
