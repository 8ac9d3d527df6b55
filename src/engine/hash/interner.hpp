#pragma once

// Gives equal items one index. Items lie in an array in the order of their making, so that those
// used together tend to share cache lines. They are found through a SlotTable that is at most half
// full. Threads may intern at once; all else needs them stopped.

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>
#include <exception>
#include <utility>

#include "kernel/nodes.hpp"
#include "os/pages.hpp"
#include "os/team.hpp"
#include "pattern/tree.hpp"

namespace swarlife {

/// Cells fill whole words, and take folded 128-bit products, as in wyhash.
inline std::uint32_t hash_of(const Block& key) {
  const auto words = std::bit_cast<std::array<std::uint64_t, 4>>(key);
  std::uint64_t hash = 0x9e3779b97f4a7c15;
  for (std::size_t i = 0; i < words.size(); i += 2) {
    const auto product =
        static_cast<__uint128_t>(words[i] ^ 0xa0761d6478bd642f) * (words[i + 1] ^ hash);
    hash = static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
  }
  return static_cast<std::uint32_t>(hash * 0xe7037ed1a0b428db >> 32);
}

/// The indices that one thread may give out without asking.
struct IndexRange {
  std::uint32_t next = 0;
  std::uint32_t end = 0;
};

constexpr std::uint32_t no_room = ~0U;

/// `Item` starts with its `key`, which is all zero only for item 0 and for gaps.
template <class Item>
class Interner {
 public:
  using Key = decltype(Item::key);

  static constexpr std::uint64_t table_bytes_per_item = 2 * sizeof(std::uint32_t);
  static constexpr std::uint64_t bytes_per_item = sizeof(Item) + table_bytes_per_item;
  static constexpr std::uint32_t most_items = 0x7fff0000;

  [[nodiscard]] std::uint32_t size() const { return std::min(size_.load(), capacity_); }
  [[nodiscard]] std::uint32_t capacity() const { return capacity_; }
  Item& operator[](std::uint32_t index) const { return items_.as<Item>()[index]; }

  /// What a lookup needs, by value: a loop keeps it in registers, whatever else the loop writes.
  struct Finder {
    Item* items;
    SlotTable table;

    [[nodiscard]] Probe probe_for(const Key& key) const { return table.probe_for(hash_of(key)); }

    [[nodiscard]] std::uint32_t* after(std::uint32_t* slot) const {
      return slot + 1 == table.slots + table.size + bucket_slots ? table.slots : slot + 1;
    }

    void prefetch_slot(Probe probe) const { __builtin_prefetch(table.slots + probe.start); }

    /// Of the item in the first bucket that has the check bits, if there is one.
    void prefetch_item(Probe probe) const {
      std::uint32_t least = ~0U;
      for (std::uint32_t i = 0; i < bucket_slots; ++i)
        least = std::min(least, load(table.slots + probe.start + i) ^ probe.check);
      __builtin_prefetch(items + (least & -static_cast<std::uint32_t>(least <= table.index_mask)));
    }

    [[nodiscard]] bool holds(std::uint32_t index, const Key& key) const {
      return index <= table.index_mask && std::memcmp(&items[index].key, &key, sizeof key) == 0;
    }
  };

  /// Valid until rebuild().
  [[nodiscard]] Finder finder() const {
    return {items_.as<Item>(), {table_.as<std::uint32_t>(), slots_for(capacity_), index_mask_}};
  }

  /// The index of a key that is not zero, or `no_room`.
  template <bool Shared>
  [[gnu::always_inline]] std::uint32_t intern(const Finder& find, const Key& key, Probe probe,
                                              IndexRange& range) {
    for (std::uint32_t* slot = find.table.slots + probe.start;; slot = find.after(slot)) {
      std::uint32_t found = load(slot);
      if (found == 0) [[likely]] {
        if (range.next == range.end && !refill(range, Shared)) [[unlikely]]
          return no_room;
        const std::uint32_t index = range.next;
        Item& item = find.items[index] = Item{key};
        if (fill<Shared>(slot, probe.check | index)) {
          range.next = index + 1;
          return index;
        }
        found = load(slot);
        item.key = {};
      }
      if (find.holds(found ^ probe.check, key)) return found ^ probe.check;
    }
  }

  /// For one thread alone.
  std::uint32_t intern(const Key& key, IndexRange& range) {
    const Finder find = finder();
    return intern<false>(find, key, find.probe_for(key), range);
  }

  void prefetch(const Key& key) const {
    const Finder find = finder();
    find.prefetch_slot(find.probe_for(key));
  }

  /// Makes room for `capacity` items, of which the first `size` are kept; the rest must have been
  /// cleared, since they may become gaps. All ranges end here, and nothing may be looked up until
  /// index_more() has returned false. If the system refuses the memory, the capacity stays as it
  /// was and the answer is false.
  bool rebuild(std::uint32_t size, std::uint32_t capacity) {
    size_ = size;
    indexed_ = 1;
    index_end_ = size;
    try {
      // It takes no memory until it is populated, and by then the old table is gone.
      Pages table((std::size_t{slots_for(capacity)} + bucket_slots) * sizeof(std::uint32_t));
      if (capacity != capacity_) items_.resize(Pages::rounded(capacity * sizeof(Item)));
      table_ = std::move(table);
    } catch (const std::exception&) {
      if (capacity_ == 0) throw;
      std::fill_n(table_.as<char>(), table_.bytes(), 0);
      return false;
    }
    lacks_pages_ = true;
    capacity_ = capacity;
    index_mask_ = std::bit_ceil(capacity) - 1;
    return true;
  }

  [[nodiscard]] bool is_indexed() const {
    return !lacks_pages_ && indexed_.load(std::memory_order_relaxed) >= index_end_;
  }

  /// Threads that are about to index a rebuilt table first each get a share of its pages.
  void get_pages(Team& team, unsigned member, unsigned members) {
    for (std::size_t from = member * Pages::huge_page; lacks_pages_ && from < table_.bytes();
         from += members * Pages::huge_page) {
      table_.populate(from, Pages::huge_page);
    }
    team.meet(member, [&] { lacks_pages_ = false; });
  }

  /// Enters a millisecond's worth of items in a rebuilt table. Returns whether any were left.
  template <bool Shared>
  bool index_more() {
    constexpr std::uint32_t chunk = 1 << 14;
    constexpr std::uint32_t ahead = 24;
    if (is_indexed()) return false;
    if (!Shared && std::exchange(lacks_pages_, false)) table_.populate(0, table_.bytes());
    const std::uint32_t first = indexed_.fetch_add(chunk, std::memory_order_relaxed);
    const std::uint32_t end = std::min(first + chunk, index_end_);
    const Finder find = finder();
    for (std::uint32_t index = first; index < end; ++index) {
      if (index + ahead < end) find.prefetch_slot(find.probe_for(find.items[index + ahead].key));
      if (is_all_zero(find.items[index].key)) continue;
      const Probe probe = find.probe_for(find.items[index].key);
      std::uint32_t* slot = find.table.slots + probe.start;
      while (load(slot) != 0 || !fill<Shared>(slot, probe.check | index)) slot = find.after(slot);
    }
    return true;
  }

 private:
  static std::uint32_t slots_for(std::uint32_t capacity) {
    return (capacity / 2 + 1) * bucket_slots;
  }

  static std::uint32_t load(std::uint32_t* slot) {
    return std::atomic_ref(*slot).load(std::memory_order_acquire);
  }

  /// For a slot that was empty. Fails if another thread has filled it since.
  template <bool Shared>
  static bool fill(std::uint32_t* slot, std::uint32_t value) {
    std::uint32_t empty = 0;
    if constexpr (Shared) return std::atomic_ref(*slot).compare_exchange_strong(empty, value);
    *slot = value;
    return true;
  }

  [[gnu::noinline]] bool refill(IndexRange& range, bool is_shared) {
    const std::uint32_t count = std::clamp<std::uint32_t>(capacity_ / 256, 1, 256);
    if (size_.load(std::memory_order_relaxed) >= capacity_) return false;
    const std::uint32_t first = size_.fetch_add(count, std::memory_order_relaxed);
    range = {std::min(first, capacity_), std::min(first + count, capacity_)};
    // Threads that fault on a huge page together would each clear one, so the next is got early.
    const std::size_t page = range.end * sizeof(Item) / Pages::huge_page;
    if (is_shared && page != range.next * sizeof(Item) / Pages::huge_page) {
      items_.populate((page + 1) * Pages::huge_page, Pages::huge_page);
    }
    return range.next != range.end;
  }

  Pages items_;
  Pages table_;
  std::uint32_t capacity_ = 0;
  std::uint32_t index_mask_ = 0;
  std::atomic<std::uint32_t> indexed_{0};
  std::uint32_t index_end_ = 0;
  bool lacks_pages_ = false;
  alignas(64) std::atomic<std::uint32_t> size_{0};
};

}  // namespace swarlife
