#include "analysis/stepping.hpp"

#include "engine/engine.hpp"
#include "pattern/access.hpp"
#include "pattern/stored.hpp"
#include "rule/topology.hpp"
#include "swarlife/error.hpp"

namespace swarlife::inline analysis {

Universe universe_for_steps_of(const BigInt& step, const Document& document,
                               const UniverseOptions& options) {
  // Beyond this size the hash engine may well be faster, since it shares what repeats.
  constexpr double most_blocks = 1 << 14;
  if (options.engine == "auto" && is_small_step(step) && !is_bounded(document.rule.grid()) &&
      expanded_blocks(document.pattern) <= most_blocks) {
    UniverseOptions quick = options;
    quick.engine = "quick";
    try {
      return Universe(document.pattern, document.rule, document.generation, quick);
    } catch (const Error&) {
      // Too far from the origin, or too large: `auto` knows another engine or says why not.
    }
  }
  return Universe(document.pattern, document.rule, document.generation, options);
}

Pattern stored_pattern(const Pattern& pattern, std::uint64_t budget) {
  if (PatternAccess::source(pattern) == nullptr) return pattern;
  require_memory("the pattern", storage_bytes(pattern), budget);
  return as_tree(pattern);
}

}  // namespace swarlife::inline analysis
