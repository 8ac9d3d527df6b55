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

/// A search by quarters: its three comparisons overlap, and it has no branch to mispredict.
std::size_t count_before(const std::vector<Entry>& sorted, const Entry& place) {
  const Entry* first = sorted.data();
  const auto is_before = [&](std::size_t i) { return std::size_t{comes_before(first[i], place)}; };
  std::size_t count = sorted.size();
  for (std::size_t quarter = 0; (quarter = count / 4) > 0; count -= 3 * quarter) {
    first += quarter *
             (is_before(quarter - 1) + is_before(2 * quarter - 1) + is_before(3 * quarter - 1));
  }
  auto before = static_cast<std::size_t>(first - sorted.data());
  for (std::size_t i = 0; i < count; ++i) before += is_before(i);
  return before;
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
  const auto index = static_cast<std::ptrdiff_t>(std::min(run_for(entry), runs_.size() - 1));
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
  const std::size_t index = run_for(place);
  if (index == runs_.size()) return {};
  return {&runs_[index][count_before(runs_[index], place)], index};
}

// Ships come and go at a few places, so the run is mostly the one that was found there last time.
std::size_t LaneIndex::run_for(const Entry& place) const {
  constexpr std::uint64_t odd = 0x9e3779b97f4a7c15;
  const std::uint64_t region = static_cast<std::uint64_t>(place.lane >> 5) * odd +
                               static_cast<std::uint64_t>(place.along >> 12);
  std::uint32_t& hint = hints_[region * odd >> (64 - hint_bits)];
  if (hint >= lasts_.size() || comes_before(lasts_[hint], place) ||
      (hint > 0 && !comes_before(lasts_[hint - 1], place))) {
    hint = static_cast<std::uint32_t>(count_before(lasts_, place));
  }
  return hint;
}

}  // namespace swarlife
