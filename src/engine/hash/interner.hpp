#pragma once

// Gives equal items one index. Items lie in an array in the order of their making, so that those
// used together tend to share cache lines. They are found through an open-addressed table of
// 32-bit slots, at most half full; the bits of a slot that its index does not need hold part of the
// hash, so a miss rarely touches an item. Threads may intern at once; all else needs them stopped.

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>
#include <exception>
#include <utility>

#include "os/pages.hpp"
#include "os/team.hpp"
#include "pattern/tree.hpp"

namespace swarlife {

/// The indices that one thread may give out without asking.
struct IndexRange {
  std::uint32_t next = 0;
  std::uint32_t end = 0;
};

/// `Item` starts with its `key`, which is all zero only for item 0 and for gaps.
template <class Item>
class Interner {
 public:
  using Key = decltype(Item::key);
  using Words = std::array<std::uint64_t, sizeof(Key) / 8>;

  static constexpr std::uint64_t bytes_per_item = sizeof(Item) + 2 * sizeof(std::uint32_t);
  static constexpr std::uint32_t most_items = 0x7fff0000;
  static constexpr std::uint32_t no_room = ~0U;

  [[nodiscard]] std::uint32_t size() const { return std::min(size_.load(), capacity_); }
  [[nodiscard]] std::uint32_t capacity() const { return capacity_; }
  Item& operator[](std::uint32_t index) const { return items_.as<Item>()[index]; }

  static Words words_of(const Key& key) { return std::bit_cast<Words>(key); }

  /// What a lookup needs, by value: a loop keeps it in registers, whatever else the loop writes.
  struct Finder {
    Item* items;
    std::uint32_t* table;
    std::uint64_t slots;
    std::uint32_t index_mask;

    /// The hash as a position in the table, with 32 bits after the point. The whole part is the
    /// first slot to try, and the fraction gives the check bits.
    [[nodiscard]] std::uint64_t probe_for(const Words& key) const {
      return (hash_of(key) >> 32) * slots;
    }

    [[nodiscard]] std::uint32_t* slot_for(std::uint64_t probe) const {
      return table + (probe >> 32);
    }

    [[nodiscard]] std::uint32_t* after(std::uint32_t* slot) const {
      return slot + 1 == table + slots ? table : slot + 1;
    }

    [[nodiscard]] std::uint32_t check_bits(std::uint64_t probe) const {
      return static_cast<std::uint32_t>(probe) & ~index_mask;
    }

    void prefetch_slot(std::uint64_t probe) const { __builtin_prefetch(slot_for(probe)); }

    /// The item that the first two slots suggest, or 0, without a branch.
    [[nodiscard]] std::uint32_t guess(std::uint64_t probe) const {
      std::uint32_t* const slot = slot_for(probe);
      const std::uint32_t check = check_bits(probe);
      // A slot is check bits above an index, so xor leaves a bare index where they match, and
      // something larger where they do not. With index_mask 0xff and check 0x3400, the slots 0x7705
      // and 0x3409 become 0x4305 and 0x0009: the guess is 9. Had neither matched, the least would
      // be above the mask, and the guess 0.
      const std::uint32_t least = std::min(load(slot) ^ check, load(slot + 1) ^ check);
      return least & -static_cast<std::uint32_t>(least <= index_mask);
    }

    void prefetch_item(std::uint32_t index) const {
      __builtin_prefetch(items + index);
      __builtin_prefetch(reinterpret_cast<const char*>(items + index + 1) - 1);
    }

    [[nodiscard]] bool holds(std::uint32_t index, const Words& key) const {
      std::uint64_t difference = 0;
      for (std::size_t i = 0; i < key.size(); ++i) {
        std::uint64_t held = 0;
        std::memcpy(&held, reinterpret_cast<const char*>(&items[index].key) + 8 * i, sizeof held);
        difference |= held ^ key[i];
      }
      return difference == 0;
    }
  };

  /// Valid until rebuild().
  [[nodiscard]] Finder finder() const {
    return {items_.as<Item>(), table_.as<std::uint32_t>(), std::uint64_t{2} * capacity_,
            index_mask_};
  }

  /// The index of a key that is not zero, or `no_room`.
  template <bool Shared>
  [[gnu::always_inline]] std::uint32_t intern(const Finder& find, const Words& key,
                                              std::uint64_t probe, IndexRange& range) {
    const std::uint32_t check = find.check_bits(probe);
    for (std::uint32_t* slot = find.slot_for(probe);; slot = find.after(slot)) {
      std::uint32_t found = load(slot);
      if (found == 0) {
        if (range.next == range.end && !refill(range, Shared)) return no_room;
        Item& item = find.items[range.next] = Item{std::bit_cast<Key>(key)};
        if (fill<Shared>(slot, check | range.next)) return range.next++;
        found = load(slot);
        item.key = {};
      }
      const std::uint32_t index = found ^ check;
      if (index <= find.index_mask && find.holds(index, key)) return index;
    }
  }

  /// For one thread alone.
  std::uint32_t intern(const Key& key, IndexRange& range) {
    const Finder find = finder();
    return intern<false>(find, words_of(key), find.probe_for(words_of(key)), range);
  }

  /// The index of a key, or 0 if it has none.
  [[nodiscard]] std::uint32_t index_of(const Words& key) const {
    const Finder find = finder();
    const std::uint64_t probe = find.probe_for(key);
    for (std::uint32_t* slot = find.slot_for(probe); load(slot) != 0; slot = find.after(slot)) {
      const std::uint32_t index = load(slot) ^ find.check_bits(probe);
      if (index <= find.index_mask && find.holds(index, key)) return index;
    }
    return 0;
  }

  void prefetch(const Key& key) const {
    const Finder find = finder();
    find.prefetch_slot(find.probe_for(words_of(key)));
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
      Pages table((std::size_t{capacity} * 2 + 1) * sizeof(std::uint32_t));
      if (capacity != capacity_) items_.resize(std::size_t{capacity} * sizeof(Item));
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
      if (index + ahead < end) {
        find.prefetch_slot(find.probe_for(words_of(find.items[index + ahead].key)));
      }
      const Words key = words_of(find.items[index].key);
      if (is_all_zero(key)) continue;
      const std::uint64_t probe = find.probe_for(key);
      std::uint32_t* slot = find.slot_for(probe);
      while (load(slot) != 0 || !fill<Shared>(slot, find.check_bits(probe) | index))
        slot = find.after(slot);
    }
    return true;
  }

 private:
  /// Only the upper half is good. Ids are small numbers, for which two products are enough. Cells
  /// fill whole words, and take folded 128-bit products, as in wyhash.
  static std::uint64_t hash_of(const Words& key) {
    if constexpr (sizeof key == 16) {
      return key[0] * 0x9e3779b96f4a7c15 + key[1] * 0xa0761d64e7037ed1;
    } else {
      std::uint64_t hash = 0x9e3779b97f4a7c15;
      for (std::size_t i = 0; i < key.size(); i += 2) {
        const auto product =
            static_cast<__uint128_t>(key[i] ^ 0xa0761d6478bd642f) * (key[i + 1] ^ hash);
        hash = static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
      }
      return hash * 0xe7037ed1a0b428db;
    }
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
