#include "viewer/stored_pattern.hpp"

#include "support/budget.hpp"
#include "swarlife/storage.hpp"

namespace swarlife::viewer {

Pattern stored_pattern(const Pattern& pattern, std::uint64_t budget) {
  if (!is_read_on_demand(pattern)) return pattern;
  require_memory("the pattern", storage_bytes(pattern), budget);
  return as_tree(pattern);
}

}  // namespace swarlife::viewer
