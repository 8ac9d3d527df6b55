#include "ships/lane_index.hpp"

#include <algorithm>

namespace swarlife {
namespace {

using Entry = LaneIndex::Entry;

/// One wide comparison, where two narrow ones would branch.
bool comes_before(const Entry& a, const Entry& b) {
  const auto order = [](const Entry& entry) {
    constexpr std::uint64_t sign = std::uint64_t{1} << 63;
    return static_cast<__int128_t>(static_cast<__uint128_t>(entry.lane) << 64 |
                                   (static_cast<std::uint64_t>(entry.along) ^ sign));
  };
  return order(a) < order(b);
}

/// A binary search with no branch to mispredict.
std::size_t count_before(const std::vector<Entry>& sorted, const Entry& place) {
  if (sorted.empty()) return 0;
  std::size_t first = 0;
  for (std::size_t count = sorted.size(); count > 1; count -= count / 2) {
    first += comes_before(sorted[first + count / 2 - 1], place) ? count / 2 : 0;
  }
  return first + (comes_before(sorted[first], place) ? 1 : 0);
}

}  // namespace

LaneIndex::LaneIndex(std::vector<Entry> entries) {
  std::sort(entries.begin(), entries.end(),
            [](const Entry& a, const Entry& b) { return comes_before(a, b); });
  for (std::size_t first = 0; first < entries.size(); first += longest_run / 2) {
    const std::size_t end = std::min(first + longest_run / 2, entries.size());
    lasts_.push_back(runs_.emplace_back(entries.data() + first, entries.data() + end).back());
  }
}

void LaneIndex::insert(const Entry& entry) {
  if (runs_.empty()) {
    runs_.push_back({entry});
    lasts_.push_back(entry);
    return;
  }
  const auto index =
      static_cast<std::ptrdiff_t>(std::min(count_before(lasts_, entry), runs_.size() - 1));
  std::vector<Entry>& run = runs_[index];
  run.insert(run.begin() + static_cast<std::ptrdiff_t>(count_before(run, entry)), entry);
  lasts_[index] = run.back();
  if (run.size() < longest_run) return;
  std::vector<Entry> first_half(run.begin(), run.begin() + longest_run / 2);
  run = std::vector<Entry>(run.begin() + longest_run / 2, run.end());
  lasts_.insert(lasts_.begin() + index, first_half.back());
  runs_.insert(runs_.begin() + index, std::move(first_half));
}

void LaneIndex::erase(const Entry& entry) {
  Cursor cursor = seek(entry.lane, entry.along);
  while (cursor.entry->id != entry.id) advance(cursor);
  const auto index = static_cast<std::ptrdiff_t>(cursor.run);
  std::vector<Entry>& run = runs_[index];
  run.erase(run.begin() + (cursor.entry - run.data()));
  if (run.empty()) {
    runs_.erase(runs_.begin() + index);
    lasts_.erase(lasts_.begin() + index);
    return;
  }
  lasts_[index] = run.back();
  if (run.capacity() > 4 * run.size() + 16) run.shrink_to_fit();
}

LaneIndex::Cursor LaneIndex::seek(std::int64_t lane, std::int64_t along) const {
  const Entry place{lane, along};
  const std::size_t index = count_before(lasts_, place);
  if (index == runs_.size()) return {};
  return {&runs_[index][count_before(runs_[index], place)], index};
}

}  // namespace swarlife
