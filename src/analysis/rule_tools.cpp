#include "analysis/rule_tools.hpp"

#include <algorithm>

#include "analysis/seeds/seed_runner.hpp"
#include "engine/universe_access.hpp"

namespace swarlife::inline analysis {
namespace {

/// The separator gets a share of the budget to remember clusters. Common ash fits many times over.
constexpr double share_for_clusters = 1.0 / 16;
constexpr double most_bytes_for_clusters = 16e6;

/// A seed runner with its sorter and its snapshots takes up to this many times its plot.
constexpr double runner_to_plot = 8;

Universe& loaded(std::optional<Universe>& universe, const PreparedRule& rule,
                 const Pattern& pattern, std::int64_t generation) {
  if (!universe) return universe.emplace(pattern, rule, generation);
  universe->load(pattern, generation);
  return *universe;
}

}  // namespace

RuleTools::RuleTools(const PreparedRule& rule, std::optional<double> own_bytes)
    : rule_(rule),
      shares_budget_(!own_bytes),
      budget_(own_bytes.value_or(static_cast<double>(rule.settings().memory))),
      has_objects_(analysis::has_objects(rule.rule())),
      may_run_seeds_(SeedRunner::takes(rule.rule()) &&
                     rule.options().engine == UniverseOptions().engine &&
                     runner_to_plot * static_cast<double>(Plots::bytes_for(
                                          rule.rule(), SeedRunner::one_plot.plots)) <=
                         budget_),
      separator_(has_objects_ ? rule.rule() : Rule(),
                 static_cast<std::size_t>(
                     std::min(budget_ * share_for_clusters, most_bytes_for_clusters))) {}

RuleTools::~RuleTools() = default;

void RuleTools::drop_seed_runner() { seed_runner_.reset(); }

SeedRunner* RuleTools::seed_runner() {
  if (may_run_seeds_ && !seed_runner_) {
    seed_runner_ = std::make_unique<SeedRunner>(rule_, separator_, SeedRunner::one_plot);
  }
  return seed_runner_.get();
}

Universe& RuleTools::main_universe(const Pattern& pattern, std::int64_t generation) {
  return loaded(main_, rule_, pattern, generation);
}

Universe& RuleTools::side_universe(const Pattern& pattern, int parity) {
  return loaded(side_, rule_, pattern, parity);
}

double RuleTools::spare_bytes() const {
  const std::uint64_t engine =
      main_ && shares_budget_ ? UniverseAccess::engine(*main_).memory_in_use() : 0;
  return budget_ * 3 / 4 - static_cast<double>(engine);
}

}  // namespace swarlife::inline analysis
