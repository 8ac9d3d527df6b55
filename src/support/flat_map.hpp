#pragma once

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <array>
#include <bit>
#include <cstring>
#include <type_traits>

#include "support/numbers.hpp"

namespace swarlife {

struct BitsHash {
  template <class Key>
  std::size_t operator()(const Key& key) const noexcept {
    static_assert(std::has_unique_object_representations_v<Key>);
    std::array<std::uint64_t, (sizeof key + 7) / 8> words{};
    std::memcpy(words.data(), &key, sizeof key);
    std::uint64_t hash = 0;
    for (const std::uint64_t word : words) hash = std::rotl(hash * 0x9e3779b97f4a7c15, 29) + word;
    return mix_bits(hash);
  }
};

/// For keys that are nothing but integers.
template <class Key, class Value>
using FlatMap = tsl::robin_map<Key, Value, BitsHash>;
template <class Key>
using FlatSet = tsl::robin_set<Key, BitsHash>;

}  // namespace swarlife
