#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "analysis/cell_rows.hpp"
#include "analysis/symmetry.hpp"
#include "rule/table.hpp"

namespace swarlife {
class Stepper;
}

namespace swarlife::inline analysis {

/// Whether a part of a pattern runs the same anywhere in empty space, so that there are objects.
bool has_objects(const Rule& rule);

/// Whether the live cells follow a Table: the rule has two states, or is of the Generations family.
bool has_table(const Rule& rule);

/// Runs a CellRows on the unbounded plane. No cell ever sleeps. Keep one for each thread.
class RowStepper {
 public:
  /// The rule has_objects(). Its grid is ignored.
  explicit RowStepper(const Rule& rule);

  /// `parity` is that of the generation in `cells`. Throws Stopped.
  void step(const CellRows& cells, int parity, CellRows& next) const;

  [[nodiscard]] CellRows after(const CellRows& cells, int parity, std::int64_t generations) const;

  /// Whether the dead cell (0, 0) comes to life among these, which lie within range.
  [[nodiscard]] bool gives_birth(std::span<const CellState> neighbours, int parity) const;

  /// In state 1, at least the cells that are not 0, and those that any part of them alone would
  /// bring to life.
  [[nodiscard]] CellRows with_possible_births(const CellRows& cells, int parity) const;

  [[nodiscard]] const Rule& rule() const { return rule_; }
  [[nodiscard]] int range() const { return range_; }

  /// Whether odd generations are unlike even ones, so that only an even number is a period.
  [[nodiscard]] bool alternates() const { return alternates_; }

  [[nodiscard]] const std::vector<Symmetry>& symmetries() const { return symmetries_; }

 private:
  /// A Table whose index has the north-west cell lowest, as words have.
  using Outcomes = std::array<std::uint8_t, 512>;

  /// Bit n says that a cell lives on if n of the nine are alive.
  struct Totals {
    unsigned born;
    unsigned stay;
  };

  struct Logic {
    Outcomes outcomes{};
    std::optional<Totals> totals{};  // None unless the outcomes are outer totalistic.
    bool is_life = false;
  };

  static std::optional<Totals> totals_of(const Outcomes& outcomes);

  static void step_live_cells(std::span<const CellRows::Word> live, const Logic& logic,
                              CellRows& next);
  void step_generations(const CellRows& cells, CellRows& next) const;
  [[nodiscard]] CellRows step_bytes(const CellRows& cells, int parity) const;

  Rule rule_;
  int states_;
  int range_;
  bool alternates_;
  std::vector<Symmetry> symmetries_;
  std::array<Logic, 2> logic_;  // These two by parity.
  std::array<Logic, 2> possible_births_;
  std::shared_ptr<const Stepper> byte_stepper_;  // Null if the rule has_table().
  mutable std::size_t words_since_stop_point_ = 0;
};

/// Which indices of a Table occur among two-state cells, empty space included.
Table neighbourhoods_in(const CellRows& cells);

}  // namespace swarlife::inline analysis
