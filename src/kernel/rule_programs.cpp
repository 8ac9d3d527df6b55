#include "kernel/rule_programs.hpp"

#include <exception>

#include "rule/circuit_draft.hpp"
#include "rule/circuit_synthesis.hpp"
#include "support/stopwatch.hpp"

namespace swarlife {

template <class MakeCircuit>
RulePrograms::Owned RulePrograms::compiled(std::span<const CodeTarget> targets,
                                           MakeCircuit make_circuit) const {
  const auto even = std::make_shared<const Program>(make_circuit(tables_[0]), targets);
  if (tables_[1] == tables_[0]) return {even, even};
  return {even, std::make_shared<const Program>(make_circuit(tables_[1]), targets)};
}

RulePrograms::RulePrograms(const std::array<Table, 2>& tables, std::vector<CodeTarget> targets,
                           std::shared_ptr<Tuning> tuning, bool tuned_at_once)
    : tables_(tables), targets_(std::move(targets)), tuning_(std::move(tuning)) {
  if (tuned_at_once) {
    tune();
    return;
  }
  // The time to tune grows as the square of the gates, and that of a strip in proportion.
  constexpr std::int64_t strips_for_each_gate = 600;
  // A draft is compiled only once, for any drift. Merging its gates would take ten times as long.
  const std::array plain{CodeTarget{targets_[0].dialect, targets_[0].vector_bytes, 0, false}};
  drafts_ = compiled(plain, [&](const Table& table) {
    Circuit draft = draft_circuit(table);
    strips_that_repay_ += strips_for_each_gate * std::ssize(draft.gates);
    return draft;
  });
  constexpr int interpreter_slowdown = 4;
  if (drafts_[0]->machine_code(0) == nullptr) {
    strips_that_repay_ /= interpreter_slowdown;
  }
}

void RulePrograms::tune() {
  const Stopwatch watch;
  const std::scoped_lock lock(tuning_->mutex);
  tuned_ = compiled(targets_, [&](const Table& table) {
    for (const auto& [known_table, circuit] : tuning_->circuits) {
      if (known_table == table) return circuit;
    }
    return tuning_->circuits.emplace_back(table, synthesize(table)).second;
  });
  tuning_->seconds = tuning_->seconds + watch.seconds();
  is_tuned_.store(true, std::memory_order_release);
}

Programs RulePrograms::programs_for(std::int64_t strips) noexcept {
  if (!is_claimed_.load(std::memory_order_relaxed) && !is_tuned_.load(std::memory_order_relaxed) &&
      (tuning_->strips_on_drafts += strips) > strips_that_repay_ && !is_claimed_.exchange(true)) {
    try {
      tune();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
      // Without the memory for better, the drafts give the same cells.
    }
  }
  const Owned& best = is_tuned_.load(std::memory_order_acquire) ? tuned_ : drafts_;
  return {best[0].get(), best[1].get()};
}

}  // namespace swarlife
