#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "engine/engine.hpp"
#include "engine/stepper/diagram_walker.hpp"
#include "engine/stepper/phase_counter.hpp"
#include "kernel/bytes.hpp"
#include "rule/ranges/range_rule.hpp"
#include "rule/tables/diagram.hpp"

namespace swarlife {

/// Takes patches of byte cells one generation on, in the fastest way that the rule allows: all that
/// the patch and hash engines know about a rule with a definition. Threads may share one.
class Stepper {
 public:
  explicit Stepper(const EngineSettings& settings);
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;

  [[nodiscard]] const ByteKernel& kernel() const { return kernel_; }

  /// Null unless the rule is a table, or Generations with few states.
  [[nodiscard]] const Diagram* diagram() const { return walker_ ? &walker_->diagram() : nullptr; }

  /// How far from the nearest cell that is not 0 a cell can be born. It is the range at most.
  [[nodiscard]] int reach() const { return reach_; }

  /// Roughly, in seconds.
  [[nodiscard]] double cell_cost() const { return walker_ ? walker_->cell_cost() : cell_cost_; }

  [[nodiscard]] std::size_t scratch_bytes(int width, int height) const {
    if (phase_counter_) return phase_counter_->scratch_bytes(width, height);
    return plans_.empty() ? 0 : plans_[0].scratch_bytes(width, height);
  }

  /// `parity` is that of the generation in the patch. `scratch` is aligned for any number.
  void step(const Patch& patch, int parity, std::byte* scratch) const;

 private:
  ByteKernel kernel_;
  std::shared_ptr<const RuleDefinition> definition_;
  std::optional<Diagram> own_diagram_;  // For a definition that is none.
  std::optional<DiagramWalker> walker_;
  std::vector<CountPlan> plans_;  // For even and for odd generations.
  std::optional<PhaseCounter> phase_counter_;
  int reach_;
  double cell_cost_ = 10e-9;
};

/// The one that all copies of the settings share.
std::shared_ptr<const Stepper> stepper_for(const EngineSettings& settings);

/// All but the tests.
CountPlan plan_counts(const Weights& weights, int states);

std::vector<CountTest> count_tests(const RangeRule& rule);

/// As Stepper::reach().
int birth_reach(const RangeRule& rule);

}  // namespace swarlife
