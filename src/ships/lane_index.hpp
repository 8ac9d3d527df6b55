#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace swarlife {

/// Things sorted by lane, and within a lane by how far along it they are. The entries lie in short
/// sorted runs, so that a search reads few cache lines and a change moves few entries.
class LaneIndex {
 public:
  struct Entry {
    std::int64_t lane = 0;
    std::int64_t along = 0;
    std::uint32_t id = 0;
  };

  /// Valid until the index changes.
  struct Cursor {
    const Entry* entry = nullptr;  ///< Null past the last.
    std::size_t run = 0;

    [[nodiscard]] bool is_in(std::int64_t lane) const {
      return entry != nullptr && entry->lane == lane;
    }
  };

  /// In any order.
  explicit LaneIndex(std::vector<Entry> entries);

  void insert(const Entry& entry);

  /// It must be there.
  void erase(const Entry& entry);

  /// The first entry that does not come before that place.
  [[nodiscard]] Cursor seek(std::int64_t lane, std::int64_t along) const;

  /// The same, from a cursor that is not beyond it. It is faster if the place is near.
  void advance_to(Cursor& cursor, std::int64_t lane, std::int64_t along) const {
    constexpr int few = 3;
    for (int step = 0; step < few; ++step) {
      const Entry* entry = cursor.entry;
      if (entry == nullptr || entry->lane > lane || (entry->lane == lane && entry->along >= along))
        return;
      advance(cursor);
    }
    cursor = seek(lane, along);
  }

  void advance(Cursor& cursor) const {
    const std::vector<Entry>& run = runs_[cursor.run];
    if (++cursor.entry != run.data() + run.size()) return;
    cursor.entry = ++cursor.run < runs_.size() ? runs_[cursor.run].data() : nullptr;
  }

 private:
  static constexpr std::size_t longest_run = 64;
  static constexpr int hint_bits = 9;

  /// The first run that does not end before the place.
  [[nodiscard]] std::size_t run_for(const Entry& place) const;

  std::vector<std::vector<Entry>> runs_;  // None is empty.
  std::vector<Entry> lasts_;              // The last of each run.
  mutable std::array<std::uint32_t, 1 << hint_bits> hints_{};
};

}  // namespace swarlife
