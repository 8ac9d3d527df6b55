#pragma once

// The hash engine's nodes, and the table that finds them, as the vector code reads them.

#include <cstddef>
#include <cstdint>
#include <numeric>

#include "pattern/tree.hpp"

namespace swarlife {

constexpr NodeId unknown_result = 0xffffffff;
constexpr NodeId result_under_way = 0xfffffffe;

constexpr bool is_known(NodeId result) { return result < result_under_way; }

struct Node {
  Quad key{};
  /// The centre half of a node of level n, 2^(n-2) generations on.
  NodeId result = unknown_result;
};

/// A key's hash is the sum of its ids times these, which vectors work out for eight keys at once.
constexpr Quad key_factors{0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f};

inline std::uint32_t hash_of(const Quad& key) {
  return std::inner_product(key.begin(), key.end(), key_factors.begin(), 0U);
}

constexpr std::uint32_t bucket_slots = 4;

struct Probe {
  std::uint32_t start;
  std::uint32_t check;
};

/// An open-addressed table. A slot is 0, or an item's index with check bits above it, so a search
/// rarely touches a wrong item. A search starts at the front of a bucket, which is one vector.
///
/// A hash times `size` is a position with 32 bits after the point. The whole part picks the bucket,
/// and the fraction gives the check bits. One more bucket lies behind `size`.
struct SlotTable {
  std::uint32_t* slots;
  std::uint32_t size;
  std::uint32_t index_mask;

  [[nodiscard]] Probe probe_for(std::uint32_t hash) const {
    const std::uint64_t position = std::uint64_t{hash} * size;
    return {static_cast<std::uint32_t>(position >> 32) & ~(bucket_slots - 1),
            static_cast<std::uint32_t>(position) & ~index_mask};
  }
};

/// A NodeSearch reads and writes whole vectors, of at most so many keys.
constexpr std::size_t keys_in_vector = 8;

/// A search for many keys in their first buckets only, where nearly all are.
struct NodeSearch {
  SlotTable table;
  const Node* nodes;
  const Quad* keys;
  /// Gets a bit for each key that was not there, or whose result is wanted and not known.
  std::uint64_t* left;
  /// For those: the slot from which to go on, and the check bits.
  std::uint32_t* starts;
  std::uint32_t* checks;
};

/// The answers for the keys that are left are junk. `results` may be null.
using NodeFinder = void (*)(const NodeSearch& search, std::size_t count, NodeId* ids,
                            NodeId* results);

}  // namespace swarlife
