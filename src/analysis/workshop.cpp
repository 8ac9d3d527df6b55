#include "analysis/workshop.hpp"

#include <algorithm>

#include "engine/universe_access.hpp"
#include "rule/topology.hpp"

namespace swarlife::inline analysis {
namespace {

Universe& loaded(std::optional<Universe>& universe, const PreparedRule& rule,
                 const Pattern& pattern, std::int64_t generation) {
  if (!universe) return universe.emplace(pattern, rule, generation);
  universe->load(pattern, generation);
  return *universe;
}

}  // namespace

Workshop::Workshop(const PreparedRule& rule)
    : rule_(rule),
      budget_(static_cast<double>(rule.settings().memory)),
      may_run_rows_(has_objects() && !is_bounded(rule.rule().grid()) &&
                    rule.options().engine == UniverseOptions().engine),
      separator_(has_objects() ? rule.rule() : Rule(),
                 static_cast<std::size_t>(std::min(budget_ / 32, 16e6))),
      leaper_(separator_.stepper(), rule.settings().instruction_set) {}

Universe& Workshop::main_universe(const Pattern& pattern, std::int64_t generation) {
  return loaded(main_, rule_, pattern, generation);
}

Universe& Workshop::side_universe(const Pattern& pattern, int parity) {
  return loaded(side_, rule_, pattern, parity);
}

double Workshop::spare_bytes() const {
  const std::uint64_t engine = main_ ? UniverseAccess::engine(*main_).memory_in_use() : 0;
  return budget_ * 3 / 4 - static_cast<double>(engine);
}

}  // namespace swarlife::inline analysis
