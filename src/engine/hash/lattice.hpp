#pragma once

// A node's 4x4 grandchildren, row by row, and what becomes of them. Any 2x2 of these ids are the
// key of a square, which is named by the place of its top-left id and read with two loads. Its
// result goes to the same place of the next lattice:
//
//    0  1  2  3        0  1  2  .        0  1  .  .
//    4  5  6  7   ->   4  5  6  .   ->   4  5  .  .   ->   the key at 0 is the node's result
//    8  9 10 11        8  9 10  .        .  .  .  .
//   12 13 14 15        .  .  .  .        .  .  .  .
//
// The lattices of a group of nodes lie one after the other, and places count on through them.

#include <array>
#include <cstdint>
#include <cstring>

#include "pattern/tree.hpp"

namespace swarlife {

using Place = std::uint32_t;

constexpr Place lattice_pitch = 4;
constexpr Place lattice_size = 16;

/// The squares that are the node's children, and the five that overlap those.
constexpr std::array<Place, 4> child_places{0, 2, 8, 10};
constexpr std::array<Place, 5> between_places{1, 4, 5, 6, 9};
constexpr std::array<Place, 9> nine_places{0, 1, 2, 4, 5, 6, 8, 9, 10};
constexpr std::array<Place, 4> four_places{0, 1, 4, 5};
constexpr std::array<Place, 1> first_place{0};
constexpr Place spare_place = 3;

/// A quad as its upper and its lower pair.
using QuadWords = std::array<std::uint64_t, 2>;

inline QuadWords key_at(const NodeId* lattices, Place place) {
  std::uint64_t upper = 0;
  std::uint64_t lower = 0;
  std::memcpy(&upper, lattices + place, sizeof upper);
  std::memcpy(&lower, lattices + place + lattice_pitch, sizeof lower);
  return {upper, lower};
}

inline void put_key(NodeId* lattices, Place place, const Quad& key) {
  std::memcpy(lattices + place, key.data(), 2 * sizeof(NodeId));
  std::memcpy(lattices + place + lattice_pitch, &key[2], 2 * sizeof(NodeId));
}

/// Lists those of `places` whose square is not empty, in the lattices up to `end`. Returns the end
/// of the list. Half of all squares are empty, in no order that a branch could foresee.
template <std::size_t Count>
Place* list_squares(const NodeId* lattices, Place end, const std::array<Place, Count>& places,
                    Place* list) {
  for (Place first = 0; first < end; first += lattice_size) {
    const NodeId* const lattice = lattices + first;
#pragma GCC unroll 9
    for (const Place place : places) {
      const QuadWords key = key_at(lattice, place);
      *list = first + place;
      list += (key[0] | key[1]) != 0 ? 1 : 0;
    }
  }
  return list;
}

}  // namespace swarlife
