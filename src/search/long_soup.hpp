#pragma once

// The soups that no plot could finish, or take at all. They go to the engines as any pattern does,
// and what has not settled there gets Catagolue's codes for growth.

#include <cstdint>

#include "analysis/rule_tools.hpp"
#include "swarlife/identify.hpp"

namespace swarlife {

struct LongSoup {
  enum class Kind : std::uint8_t { settled, grows, unresolved };

  Kind kind = Kind::unresolved;
  ObjectCounts objects{};
  std::int64_t settled_by = 0;  ///< Its lifespan is no more. With `is_lifespan`, just that.
  bool is_lifespan = false;
  std::int64_t population = 0;  ///< Once settled.
};

/// `cells` are those of an even generation, `age`. The work is bounded by counts.
LongSoup finish_long_soup(RuleTools& tools, CellRows cells, std::int64_t age);

}  // namespace swarlife
