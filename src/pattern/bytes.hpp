#pragma once

// Between rows with a bit for each cell and rows with a byte.

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

namespace swarlife {

static_assert(std::endian::native == std::endian::little, "the first byte must be the lowest");

constexpr std::uint64_t each_byte = 0x0101010101010101;

/// Bit i is set if byte i is not 0. Adding 0x7f carries any low bit of a byte into its top one; the
/// product then moves the bit of byte i, at 8i, to 56 + i.
constexpr std::uint64_t bits_of_bytes(std::uint64_t bytes) {
  const std::uint64_t tops = ((bytes & 0x7f * each_byte) + 0x7f * each_byte) | bytes;
  return (tops >> 7 & each_byte) * 0x0102040810204080 >> 56;
}

/// Byte i is bit i: each byte gets a copy of the eight bits and keeps its own.
constexpr std::uint64_t bytes_of_bits(std::uint8_t bits) {
  return ((bits * each_byte & 0x8040201008040201) + 0x7f * each_byte) >> 7 & each_byte;
}

/// Sets one bit of each of the cells that `words` has.
inline void add_bit_to_row(std::span<const std::uint64_t> words, int bit,
                           std::span<std::uint8_t> cells) {
  std::size_t x = 0;
  for (std::uint64_t bytes = 0; x + 8 <= cells.size(); x += 8) {
    std::memcpy(&bytes, &cells[x], 8);
    bytes |= bytes_of_bits(static_cast<std::uint8_t>(words[x / 64] >> x % 64)) << bit;
    std::memcpy(&cells[x], &bytes, 8);
  }
  for (; x < cells.size(); ++x) cells[x] |= (words[x / 64] >> x % 64 & 1) << bit;
}

}  // namespace swarlife
