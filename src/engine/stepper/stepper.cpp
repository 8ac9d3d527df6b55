#include "engine/stepper/stepper.hpp"

#include <algorithm>

#include "kernel/instruction_set.hpp"
#include "rule/families/phases.hpp"
#include "rule/tables/transition.hpp"

namespace swarlife {
namespace {

/// A level at a time for a stretch of cells, so that their loads overlap.
void walk_one_by_one(const Diagram& diagram, const Patch& patch) {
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

void ask_one_by_one(const auto& rule, const Patch& patch) {
  for (int y = 0; y < patch.height; ++y) {
    for (int x = 0; x < patch.width; ++x) {
      patch.next[y * patch.next_pitch + x] =
          rule.next({patch.cells + y * patch.pitch + x, patch.pitch});
    }
  }
}

}  // namespace

Stepper::Stepper(const EngineSettings& settings)
    : kernel_(find_instruction_set(settings.instruction_set).bytes),
      definition_(RuleAccess::definition(settings.rule)),
      reach_(settings.rule.range()) {
  if (const auto* table = dynamic_cast<const TableRule*>(definition_.get())) {
    diagram_ = &table->diagram();
  } else if (settings.rule.family() == Rule::Family::generations) {
    // A millisecond's work, which allows for some 60 states.
    constexpr std::size_t most_entries = 1 << 17;
    own_diagram_ =
        diagram_of(table_transition(settings.rule), settings.rule.states(), most_entries);
    if (own_diagram_) diagram_ = &*own_diagram_;
  }
  if (diagram_ != nullptr) {
    if (kernel_.walk_diagram != nullptr && settings.evaluation != Evaluation::interpreted) {
      vector_diagram_ = vectorised(*diagram_);
    }
    cell_cost_ = !vector_diagram_ ? 3e-9 : vector_diagram_->is_narrow() ? 0.2e-9 : 0.8e-9;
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
  // A wide walk looks up every lane, of which an ant would fill only a few.
  constexpr int few_columns = 6;
  if (diagram_ != nullptr && patch.width <= few_columns &&
      !(vector_diagram_ && vector_diagram_->is_narrow())) {
    return ask_one_by_one(*diagram_, patch);
  }
  if (vector_diagram_) return kernel_.walk_diagram(*vector_diagram_, patch);
  if (!plans_.empty()) return kernel_.count_neighbours(plans_[parity], patch, scratch);
  if (phase_counter_) return phase_counter_->step(patch, scratch);
  if (diagram_ != nullptr) return walk_one_by_one(*diagram_, patch);
  ask_one_by_one(parity == 0 ? *definition_ : definition_->on_odd_generations(), patch);
}

}  // namespace swarlife
