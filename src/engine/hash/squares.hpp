#pragma once

// The squares on the way to a node's result. Its 4x4 grandchildren hold nine squares of 2x2: its
// four children in the corners, and five between them. The results of those nine hold four squares,
// whose results are the key of the node's own:
//
//    a0 a1 b0 b1
//    a2 a3 b2 b3        a  N  b        .  .
//    c0 c1 d0 d1   ->   W  M  E   ->   .  .
//    c2 c3 d2 d3        c  S  d
//
// For a group of nodes, all corners come first, and then each node's N W M E S.

#include <cstddef>
#include <cstring>

#include "pattern/tree.hpp"

namespace swarlife {

constexpr std::size_t corner_squares = 4;
constexpr std::size_t between_squares = 5;
constexpr std::size_t first_squares = corner_squares + between_squares;
constexpr std::size_t second_squares = 4;

/// A quad in one register. Written id by id, a key would stall the vector that reads it.
using QuadVector = NodeId __attribute__((vector_size(sizeof(Quad))));

inline QuadVector load_quad(const void* ids) {
  QuadVector quad;
  std::memcpy(&quad, ids, sizeof quad);
  return quad;
}

inline void store_quad(QuadVector quad, void* ids) { std::memcpy(ids, &quad, sizeof quad); }

/// From the keys of a node's children.
inline void put_between_squares(QuadVector a, QuadVector b, QuadVector c, QuadVector d,
                                Quad* keys) {
  const QuadVector north = __builtin_shufflevector(a, b, 1, 4, 3, 6);
  const QuadVector south = __builtin_shufflevector(c, d, 1, 4, 3, 6);
  store_quad(north, &keys[0]);
  store_quad(__builtin_shufflevector(a, c, 2, 3, 4, 5), &keys[1]);
  store_quad(__builtin_shufflevector(north, south, 2, 3, 4, 5), &keys[2]);
  store_quad(__builtin_shufflevector(b, d, 2, 3, 4, 5), &keys[3]);
  store_quad(south, &keys[4]);
}

/// From the results of the nine: a N W M, N b M E, W M c S and M E S d.
inline void put_second_squares(const NodeId* corners, const NodeId* between, Quad* keys) {
  const QuadVector abcd = load_quad(corners);
  for (std::size_t i = 0; i < second_squares; ++i) {
    QuadVector corner{};
    corner[i] = ~0U;
    store_quad((load_quad(between + i - 1) & ~corner) | (abcd & corner), &keys[i]);
  }
}

}  // namespace swarlife
