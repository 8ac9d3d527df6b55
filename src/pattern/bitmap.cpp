// Patterns to and from one byte a cell.

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <vector>

#include "pattern/access.hpp"
#include "pattern/builder.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"
#include "swarlife/pattern.hpp"

namespace swarlife {
namespace {

static_assert(std::endian::native == std::endian::little, "the first byte must be the lowest");

constexpr std::uint64_t each_byte = 0x0101010101010101;

/// Bit i is set if byte i is not 0. Adding 0x7f carries any low bit of a byte into its top one; the
/// product then moves the bit of byte i, at 8i, to 56 + i.
std::uint64_t bits_of_bytes(std::uint64_t bytes) {
  const std::uint64_t tops = ((bytes & 0x7f * each_byte) + 0x7f * each_byte) | bytes;
  return (tops >> 7 & each_byte) * 0x0102040810204080 >> 56;
}

/// Byte i is bit i: each byte gets a copy of the eight bits and keeps its own.
std::uint64_t bytes_of_bits(std::uint8_t bits) {
  return ((bits * each_byte & 0x8040201008040201) + 0x7f * each_byte) >> 7 & each_byte;
}

void pack_row(std::span<const std::uint8_t> cells, std::span<std::uint64_t> words) {
  std::fill(words.begin(), words.end(), 0);
  std::size_t x = 0;
  for (std::uint64_t bytes = 0; x + 8 <= cells.size(); x += 8) {
    std::memcpy(&bytes, &cells[x], 8);
    words[x / 64] |= bits_of_bytes(bytes) << x % 64;
  }
  for (; x < cells.size(); ++x) words[x / 64] |= std::uint64_t{cells[x] != 0} << x % 64;
}

void unpack_row(std::span<const std::uint64_t> words, std::span<std::uint8_t> cells) {
  std::size_t x = 0;
  for (; x + 8 <= cells.size(); x += 8) {
    const std::uint64_t bytes = bytes_of_bits(static_cast<std::uint8_t>(words[x / 64] >> x % 64));
    std::memcpy(&cells[x], &bytes, 8);
  }
  for (; x < cells.size(); ++x) cells[x] = words[x / 64] >> x % 64 & 1;
}

}  // namespace

Pattern Pattern::from_bitmap(std::span<const std::uint8_t> cells, std::int64_t width) {
  if (cells.empty()) return {};
  if (width <= 0 || std::ssize(cells) % width != 0) {
    throw Error(fmt::format("{} cells do not make whole rows of {}", cells.size(), width));
  }
  return pattern_from_rows(0, 0, width, std::ssize(cells) / width, [&](std::int64_t y, auto words) {
    pack_row(cells.subspan(y * width, width), words);
  });
}

std::vector<std::uint8_t> Pattern::bitmap(const Box& box) const {
  if (is_empty(box)) return {};
  if (box.width * box.height > power_of_two(34)) {
    throw Error(fmt::format("a bitmap of {} by {} cells is past the limit of 2^34",
                            with_commas(box.width), with_commas(box.height)));
  }
  constexpr std::int64_t band_height = 256;
  const std::int64_t width = box.width.get_si();
  const std::int64_t height = box.height.get_si();
  const std::int64_t words = words_for(width);
  std::vector<std::uint8_t> cells(width * height);
  std::vector<std::uint64_t> band(words * std::min(band_height, height));
  for (std::int64_t top = 0; top < height; top += band_height) {
    const std::int64_t rows = std::min(band_height, height - top);
    read_window(*this, box.x, box.y + top, width, rows, band);
    for (std::int64_t row = 0; row < rows; ++row) {
      unpack_row(std::span(band).subspan(row * words, words),
                 std::span(cells).subspan((top + row) * width, width));
    }
  }
  return cells;
}

}  // namespace swarlife
