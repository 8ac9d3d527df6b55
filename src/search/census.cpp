#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <tuple>

#include "support/text.hpp"
#include "swarlife/error.hpp"
#include "swarlife/search.hpp"

namespace swarlife {
namespace {

__extension__ using WideIndex = unsigned __int128;

std::string_view hashed_part(std::string_view seed) {
  return seed.substr(seed.starts_with('@') ? 1 : 0);
}

/// The index in `a` of a soup that `b` has too, if b's seed is a's and perhaps some digits. Soup 5
/// of the seed `run1` is soup 15 of the seed `run`.
std::optional<std::uint64_t> shared_soup(const Census::Range& a, const Census::Range& b) {
  if (!hashed_part(b.seed).starts_with(hashed_part(a.seed))) return std::nullopt;
  const std::string_view digits = hashed_part(b.seed).substr(hashed_part(a.seed).size());
  if (digits.size() > 19 || digits.starts_with('0')) return std::nullopt;
  WideIndex head = 0;
  for (const char digit : digits) {
    if (!is_digit(digit)) return std::nullopt;
    head = 10 * head + (digit - '0');
  }
  // For b's indices of one digit, of two, and so on.
  for (WideIndex least = 0, end = 10; least >> 64 == 0 && head * end >> 64 == 0;
       least = end, end *= 10) {
    const WideIndex first =
        std::max<WideIndex>(a.first, head * end + std::max<WideIndex>(least, b.first));
    const WideIndex beyond = std::min(WideIndex{a.first} + a.count,
                                      head * end + std::min(end, WideIndex{b.first} + b.count));
    if (first < beyond) return static_cast<std::uint64_t>(first);
  }
  return std::nullopt;
}

void check_apart(const Census::Range& a, const Census::Range& b) {
  if (const std::optional<std::uint64_t> index = shared_soup(a, b)) {
    throw Error(fmt::format("the soups overlap: {} would be counted twice",
                            printable(SoupId{a.seed, *index}.text())));
  }
}

void join_ranges(std::vector<Census::Range>& ranges) {
  std::ranges::sort(ranges, {}, [](const Census::Range& range) {
    return std::tuple(range.count == 0, std::string_view(range.seed), range.first);
  });
  std::vector<Census::Range> joined;
  for (Census::Range& range : ranges) {
    if (!joined.empty() && range.count == 0) break;
    if (!joined.empty() && joined.back().seed == range.seed &&
        joined.back().first + joined.back().count == range.first) {
      joined.back().count += range.count;
    } else {
      joined.push_back(std::move(range));
    }
  }
  ranges = std::move(joined);
}

template <class Item, class Less>
void keep_first(std::vector<Item>& items, const std::vector<Item>& more, std::size_t most,
                Less less) {
  if (more.empty() || (items.size() == most && less(items.back(), more.front()))) return;
  items.insert(items.end(), more.begin(), more.end());
  std::ranges::sort(items, less);
  if (items.size() > most) items.resize(most);
}

void add_entry(Census::Entry& entry, const Census::Entry& other, std::size_t most_samples) {
  entry.count += other.count;
  keep_first(entry.samples, other.samples, most_samples, std::less{});
}

}  // namespace

std::uint64_t Census::soups() const {
  std::uint64_t count = 0;
  for (const Range& range : ranges) count += range.count;
  return count;
}

std::uint64_t Census::total_objects() const {
  std::uint64_t count = 0;
  for (const auto& [code, entry] : objects) count += entry.count;
  return count;
}

std::vector<std::string> Census::codes_by_count() const {
  std::vector<std::pair<std::uint64_t, std::string_view>> rows;
  for (const auto& [code, entry] : objects) rows.emplace_back(entry.count, code);
  // Ties fall too, as in apgsearch.
  std::ranges::sort(rows, std::greater{});
  std::vector<std::string> codes;
  for (const auto& [count, code] : rows) codes.emplace_back(code);
  return codes;
}

void Census::merge(const Census& other) {
  if (rule != other.rule) {
    throw Error(fmt::format("the rules differ: {} and {}", rule.text(), other.rule.text()));
  }
  if (symmetry != other.symmetry) {
    throw Error(fmt::format("the symmetries differ: {} and {}", symmetry, other.symmetry));
  }
  for (const Range& own : ranges) {
    for (const Range& range : other.ranges) {
      check_apart(own, range);
      check_apart(range, own);
    }
  }
  constexpr std::uint64_t most = std::numeric_limits<std::uint64_t>::max();
  if (other.soups() > most - soups() || other.total_objects() > most - total_objects()) {
    throw Error("the counts would pass 2^64");
  }
  if (&other == this) return;
  ranges.insert(ranges.end(), other.ranges.begin(), other.ranges.end());
  join_ranges(ranges);
  for (const auto& [code, entry] : other.objects) add_entry(objects[code], entry, most_samples);
  add_entry(unresolved, other.unresolved, most_unresolved);
  keep_first(longest_lived, other.longest_lived, most_longest_lived,
             [](const Life& a, const Life& b) {
               return std::tie(b.lifespan, a.soup) < std::tie(a.lifespan, b.soup);
             });
}

}  // namespace swarlife
