#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "swarlife/bigint.hpp"

namespace swarlife {

constexpr std::int64_t floor_div(std::int64_t value, std::int64_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

constexpr std::int64_t floor_mod(std::int64_t value, std::int64_t divisor) {
  return value - floor_div(value, divisor) * divisor;
}

constexpr std::int64_t ceil_div(std::int64_t value, std::int64_t divisor) {
  return floor_div(value + divisor - 1, divisor);
}

/// A word whose lowest `count` bits are set, for any count.
constexpr std::uint64_t low_bits(std::int64_t count) {
  if (count <= 0) return 0;
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

/// The set bits of a few words. It sums bytes across the words first, because the baseline of
/// x86-64 has no instruction for it.
template <std::size_t Count>
constexpr int bits_set_in(const std::array<std::uint64_t, Count>& words) {
  static_assert(Count < 32, "a byte must hold the sum");
  std::uint64_t bytes = 0;
  for (std::uint64_t word : words) {
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    bytes += (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f;
  }
  bytes = (bytes & 0x00ff00ff00ff00ff) + (bytes >> 8 & 0x00ff00ff00ff00ff);
  return static_cast<int>(bytes * 0x0001000100010001 >> 48);
}

/// Of a square of bits with a word for each row. It swaps the off-diagonal quarters of ever smaller
/// squares.
template <class Row, std::size_t Side, std::size_t Half = Side / 2>
void transpose(std::array<Row, Side>& rows) {
  constexpr auto low_halves = static_cast<Row>(low_bits(Side) / (low_bits(Half) + 2));
  for (std::size_t top = 0; top < Side; top += 2 * Half) {
    for (std::size_t y = top; y < top + Half; ++y) {
      const Row swapped = (rows[y] >> Half ^ rows[y + Half]) & low_halves;
      rows[y] ^= swapped << Half;
      rows[y + Half] ^= swapped;
    }
  }
  if constexpr (Half > 1) transpose<Row, Side, Half / 2>(rows);
}

/// A bijection that spreads every input bit over the output (the finaliser of SplitMix64).
constexpr std::uint64_t mix_bits(std::uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

inline BigInt power_of_two(int exponent) { return BigInt(1) << static_cast<unsigned>(exponent); }

inline int bit_length(const BigInt& value) { return value.bit_length(); }

inline bool is_odd(const BigInt& value) { return (value.get_si() & 1) != 0; }

/// From 0 to below `divisor`, which is positive.
std::int64_t floor_mod(const BigInt& value, std::int64_t divisor);

inline BigInt floor_div(const BigInt& value, std::int64_t divisor) {
  return (value - floor_mod(value, divisor)) / divisor;
}

/// Whether the value fits in 64 bits with room to add a few like it.
inline bool is_small(const BigInt& value) { return bit_length(value) <= 61; }

/// The value, or `limit` if that is less.
inline std::int64_t at_most(const BigInt& value, std::int64_t limit) {
  return value < limit ? value.get_si() : limit;
}

/// a/b as a double, even where both are beyond its range.
double ratio(const BigInt& a, const BigInt& b);

/// "1,234,567".
std::string with_commas(const BigInt& number);

/// "1.5 GiB".
std::string format_bytes(double bytes);

}  // namespace swarlife
