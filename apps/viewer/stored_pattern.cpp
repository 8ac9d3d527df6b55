#include "viewer/stored_pattern.hpp"

#include "engine/engine.hpp"
#include "pattern/access.hpp"
#include "swarlife/storage.hpp"

namespace swarlife::viewer {

Pattern stored_pattern(const Pattern& pattern, std::uint64_t budget) {
  if (PatternAccess::source(pattern) == nullptr) return pattern;
  require_memory("the pattern", storage_bytes(pattern), budget);
  return as_tree(pattern);
}

}  // namespace swarlife::viewer
