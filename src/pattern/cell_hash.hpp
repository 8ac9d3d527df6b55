#pragma once

// The hash of a pattern is the sum of a^x * b^y over its live cells, modulo the prime 2^61 - 1.
// So parts add up in any order, and moving a pattern multiplies its hash by a constant: a shared
// subtree is hashed once, and ranks hash only their own rows. Its values are part of the output.

#include <cstdint>
#include <span>

#include "pattern/tree.hpp"
#include "swarlife/geometry.hpp"

namespace swarlife::cell_hash {

constexpr std::uint64_t modulus = (std::uint64_t{1} << 61) - 1;
constexpr std::uint64_t x_base = 0x0f3a'9c51'7be2'd84b;
constexpr std::uint64_t y_base = 0x1565'e0b7'48c9'31a9;

constexpr std::uint64_t add(std::uint64_t a, std::uint64_t b) {
  return a + b >= modulus ? a + b - modulus : a + b;
}

constexpr std::uint64_t subtract(std::uint64_t a, std::uint64_t b) { return add(a, modulus - b); }

constexpr std::uint64_t multiply(std::uint64_t a, std::uint64_t b) {
  const auto product = static_cast<__uint128_t>(a) * b;
  return add(static_cast<std::uint64_t>(product) & modulus,
             static_cast<std::uint64_t>(product >> 61));
}

/// The hash of the same cells after a move by (dx, dy).
std::uint64_t moved(std::uint64_t hash, const BigInt& dx, const BigInt& dy);
std::uint64_t moved(std::uint64_t hash, Cell move);

/// The hash of a row that starts at (0, 0), lowest bit first.
std::uint64_t of_row(std::span<const std::uint64_t> words);

/// The hash of a tree whose top-left cell is (0, 0).
std::uint64_t of_block(const Block& block);
std::uint64_t of_tree(const Tree& tree);

}  // namespace swarlife::cell_hash
