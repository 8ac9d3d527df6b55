#include "engine/stepper/stepper.hpp"

#include "kernel/instruction_set.hpp"
#include "rule/families/phases.hpp"
#include "rule/tables/transition.hpp"

namespace swarlife {

Stepper::Stepper(const EngineSettings& settings)
    : kernel_(find_instruction_set(settings.instruction_set).bytes),
      definition_(RuleAccess::definition(settings.rule)),
      reach_(settings.rule.range()) {
  if (const auto* table = dynamic_cast<const TableRule*>(definition_.get())) {
    walker_.emplace(table->diagram(), kernel_, settings.evaluation, settings.kernels->tuning());
  } else if (settings.rule.family() == Rule::Family::generations) {
    // A millisecond's work, which allows for some 60 states.
    constexpr std::size_t most_entries = 1 << 17;
    own_diagram_ =
        diagram_of(table_transition(settings.rule), settings.rule.states(), most_entries);
    if (own_diagram_)
      walker_.emplace(*own_diagram_, kernel_, settings.evaluation, settings.kernels->tuning());
  } else if (settings.rule.family() == Rule::Family::larger_than_life) {
    const auto& even = static_cast<const RangeRule&>(*definition_);
    const auto& odd = static_cast<const RangeRule&>(even.on_odd_generations());
    plans_.assign(2, plan_counts(even.weights(), even.facts().states));
    plans_[0].tests = count_tests(even);
    plans_[1].tests = &odd == &even ? plans_[0].tests : count_tests(odd);
    if (&odd == &even) reach_ = birth_reach(even);
    cell_cost_ = (0.1e-9 + 0.01e-9 * static_cast<double>(plans_[0].taps.size())) * plans_[0].bytes;
  } else if (const auto* labelled = dynamic_cast<const LabelledCounts*>(definition_.get())) {
    cell_cost_ = phase_counter_.emplace(*labelled, kernel_).cell_cost();
  }
}

std::shared_ptr<const Stepper> stepper_for(const EngineSettings& settings) {
  return settings.kernels->made_once<std::shared_ptr<const Stepper>>(
      settings.rule, settings.instruction_set, settings.evaluation,
      [&] { return std::make_shared<const Stepper>(settings); });
}

void Stepper::step(const Patch& patch, int parity, std::byte* scratch) const {
  if (walker_) return walker_->walk(patch);
  if (!plans_.empty()) return kernel_.count_neighbours(plans_[parity], patch, scratch);
  if (phase_counter_) return phase_counter_->step(patch, scratch);
  ask_one_by_one(parity == 0 ? *definition_ : definition_->on_odd_generations(), patch);
}

}  // namespace swarlife
