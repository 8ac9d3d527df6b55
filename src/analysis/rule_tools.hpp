#pragma once

#include <memory>
#include <optional>

#include "analysis/separator.hpp"
#include "swarlife/universe.hpp"

namespace swarlife::inline analysis {

class SeedRunner;

/// What is worth keeping from one pattern to the next under one rule, and how it shares memory.
class RuleTools {
 public:
  /// Without `own_bytes`, `rule` has the budget for everything. With it, that is the engines'
  /// alone, and nothing that they do or the machine has can change an answer.
  explicit RuleTools(const PreparedRule& rule, std::optional<double> own_bytes = {});
  RuleTools(const RuleTools&) = delete;
  RuleTools& operator=(const RuleTools&) = delete;
  ~RuleTools();

  [[nodiscard]] const PreparedRule& prepared() const { return rule_; }
  [[nodiscard]] const Rule& rule() const { return rule_.rule(); }

  [[nodiscard]] bool has_objects() const { return has_objects_; }
  [[nodiscard]] Separator& separator() { return separator_; }

  /// With one plot. Null if the rule or the memory does not allow it, or the user named an engine.
  [[nodiscard]] SeedRunner* seed_runner();

  /// After an exception, which may have left a seed half done.
  void drop_seed_runner();

  /// Each holds the pattern until it is asked for again. The second is for work on the side.
  Universe& main_universe(const Pattern& pattern, std::int64_t generation);
  Universe& side_universe(const Pattern& pattern, int parity);

  /// For earlier generations, and as much for their populations.
  [[nodiscard]] double history_bytes() const { return budget_ / 16; }

  /// What the main universe and the history leave for listing cells.
  [[nodiscard]] double spare_bytes() const;

 private:
  PreparedRule rule_;
  bool shares_budget_;
  double budget_;
  bool has_objects_;
  bool may_run_seeds_;
  Separator separator_;
  std::unique_ptr<SeedRunner> seed_runner_;
  std::optional<Universe> main_;
  std::optional<Universe> side_;
};

}  // namespace swarlife::inline analysis
