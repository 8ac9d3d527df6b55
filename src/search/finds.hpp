#pragma once

#include <algorithm>
#include <vector>

#include "swarlife/search.hpp"

namespace swarlife {

/// Adds the objects of `next` that `known` lacks and that deserve notice: all that is not periodic,
/// and whatever has taken long to turn up for its kind. Both are of one search.
inline void add_rare_finds(const Census& known, const Census& next,
                           std::vector<SearchProgress::Find>& finds) {
  for (const auto& [code, entry] : next.objects) {
    if (known.objects.contains(code)) continue;
    const SoupId& soup = entry.samples.front();
    const std::uint64_t soups_before = known.soups() + soup.index - next.ranges.front().first;
    const bool is_common_kind = code.starts_with("xs") || code.starts_with("xp2_");
    if (!code.starts_with('x') || soups_before >= (is_common_kind ? 100'000 : 5000)) {
      finds.push_back({code, soup});
    }
  }
  std::ranges::stable_sort(finds, {}, &SearchProgress::Find::soup);
}

}  // namespace swarlife
