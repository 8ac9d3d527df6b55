#pragma once

#include <optional>

#include "analysis/leap.hpp"
#include "analysis/separator.hpp"
#include "swarlife/universe.hpp"

namespace swarlife::inline analysis {

/// What is worth keeping from one pattern to the next under one rule, and how they share memory.
class Workshop {
 public:
  /// `rule` has the budget for everything.
  explicit Workshop(const PreparedRule& rule);
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  ~Workshop() = default;

  [[nodiscard]] const Rule& rule() const { return rule_.rule(); }

  /// Objects are sought only under a rule with two states.
  [[nodiscard]] bool has_objects() const { return rule().family() == Rule::Family::two_state; }
  [[nodiscard]] Separator& separator() { return separator_; }
  [[nodiscard]] Leaper& leaper() { return leaper_; }

  /// Whether the Leaper may stand in for a universe: not if the user asked for an engine.
  [[nodiscard]] bool may_run_rows() const { return may_run_rows_; }

  /// Each holds the pattern until it is asked for again. The second is for work on the side.
  Universe& main_universe(const Pattern& pattern, std::int64_t generation);
  Universe& side_universe(const Pattern& pattern, int parity);

  /// For earlier generations, and as much for their populations.
  [[nodiscard]] double history_bytes() const { return budget_ / 16; }

  /// What the main universe and the history leave for listing cells.
  [[nodiscard]] double spare_bytes() const;

 private:
  PreparedRule rule_;
  double budget_;
  bool may_run_rows_;
  Separator separator_;
  Leaper leaper_;
  std::optional<Universe> main_;
  std::optional<Universe> side_;
};

}  // namespace swarlife::inline analysis
