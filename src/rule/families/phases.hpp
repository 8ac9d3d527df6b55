#pragma once

// Rules whose transition depends on whether x, y or the generation is odd. Each case is a phase.
//
// No engine knows of them. While such a rule runs, each cell that is not 0 carries its phase in
// bits above its state. A cell of state 0 can work out its own from any such neighbour, and without
// one it stays 0 in every phase. With those bits the rule is the same everywhere: labelled().

#include <vector>

#include "rule/ranges/range_rule.hpp"
#include "rule/tables/transition.hpp"

namespace swarlife {

/// The phases of a rule, and where a labelled cell carries its own.
class Phasing {
 public:
  explicit Phasing(const RuleFacts& plain);

  /// The phase of a cell. That of a sum of two places is the exclusive or of theirs.
  [[nodiscard]] unsigned phase_at(Cell cell, bool is_odd_generation) const;

  /// So many low bits of a labelled state are the true one, and the rest its phase.
  [[nodiscard]] int state_bits() const { return state_bits_; }

 private:
  Tiling tiling_;
  bool takes_turns_;
  int state_bits_;
};

class PhasedRule final : public Phasing, public RuleDefinition {
 public:
  /// `facts` says what the phases are, by `tiling` and `takes_turns`. There is a transition for
  /// each, and all list the same cells and keep empty space empty. Throws Error on too many states.
  static Rule make(RuleFacts facts, std::vector<Transition> transitions);

  /// Null for any other rule.
  static const PhasedRule* of(const Rule& rule);

  /// Use make().
  PhasedRule(RuleFacts facts, std::vector<Transition> transitions, Rule labelled);

  [[nodiscard]] const std::vector<Transition>& transitions() const { return transitions_; }

  /// On the unbounded plane.
  [[nodiscard]] const Rule& labelled() const { return labelled_; }

  /// In phase 0.
  [[nodiscard]] std::uint8_t next(Neighbourhood cells) const override {
    return transitions_[0].next(cells);
  }
  [[nodiscard]] bool acts_like(const RuleDefinition& other) const override;

 private:
  std::vector<Transition> transitions_;
  Rule labelled_;
};

/// The labelled rule where every phase is a count over many cells. A diagram of it would be huge.
class LabelledCounts final : public Phasing, public RuleDefinition {
 public:
  LabelledCounts(RuleFacts facts, const Phasing& phasing, const std::vector<Transition>& phases,
                 Transition labelled);

  [[nodiscard]] const std::vector<std::shared_ptr<const RangeRule>>& phases() const {
    return phases_;
  }

  [[nodiscard]] std::uint8_t next(Neighbourhood cells) const override {
    return labelled_.next(cells);
  }

 private:
  std::vector<std::shared_ptr<const RangeRule>> phases_;
  Transition labelled_;
};

/// Where the phases are counted from: blocks start at the corner of a bounded grid.
Cell phase_origin(const Rule& rule);

/// Whether a cell has the phase of the origin at generation 0, apart from whose turn it is.
bool starts_tile(const Rule& rule, Cell cell, bool is_odd_generation);

/// A rule of weighted counts. It reads `cells`, which hold all that have a weight.
Transition count_transition(const std::shared_ptr<const RangeRule>& rule,
                            std::vector<Offset> cells);

/// The rule on triangles whose weights are those of the cells that point down. The others have them
/// upside down.
Rule triangular_rule(RuleFacts facts, const Weights& weights, const RangeRule::Limits& limits);

}  // namespace swarlife
