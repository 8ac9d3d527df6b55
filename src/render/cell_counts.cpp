#include "render/cell_counts.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace swarlife::inline render {
namespace {

static_assert(std::endian::native == std::endian::little,
              "a word's lowest byte is its first pixel");

/// Sixteen pixels, a byte each. None passes 64, so whole words can be added.
using PixelRow = std::array<std::uint64_t, 2>;

/// The pixels of eight cells. With two cells a pixel, 0b00'10'00'11 gives 0x00'01'00'02.
template <int Shift>
constexpr std::array<std::uint64_t, 256> pixels_of_byte = [] {
  std::array<std::uint64_t, 256> pixels{};
  for (std::uint64_t byte = 0; byte < pixels.size(); ++byte) {
    for (int bit = 0; bit < 8; ++bit) pixels[byte] += (byte >> bit & 1) << 8 * (bit >> Shift);
  }
  return pixels;
}();

inline void add_row(Raster& raster, const PixelRow& counts, std::int64_t x, std::int64_t y) {
  if (y < 0 || y >= raster.height) return;
  if (x >= 0 && x + block_side <= raster.width) {
    PixelRow sums;
    std::memcpy(sums.data(), &raster.at(x, y), sizeof sums);
    sums = {sums[0] + counts[0], sums[1] + counts[1]};
    std::memcpy(&raster.at(x, y), sums.data(), sizeof sums);
    return;
  }
  const std::int64_t end = std::min<std::int64_t>(block_side, raster.width - x);
  for (std::int64_t i = std::max<std::int64_t>(-x, 0); i < end; ++i) {
    raster.at(x + i, y) += static_cast<std::uint8_t>(counts[i / 8] >> i % 8 * 8);
  }
}

template <int Shift>
void add_block(Raster& raster, const Block& block, std::int64_t x, std::int64_t y) {
  constexpr int last_in_pixel = (1 << Shift) - 1;
  constexpr int bits_of_byte = 64 >> Shift;
  PixelRow counts{};
  for (int row = 0; row < block_side; ++row) {
    // Moved to where the block starts within its first pixel, a row takes up to three bytes.
    const std::uint32_t cells = std::uint32_t{block[row]} << (x & last_in_pixel);
    for (int byte = 0; byte < (Shift == 0 ? 2 : 3); ++byte) {
      const int at = byte * bits_of_byte;
      counts[at / 64] += pixels_of_byte<Shift>[cells >> 8 * byte & 0xff] << at % 64;
    }
    if (((y + row) & last_in_pixel) != last_in_pixel && row != block_side - 1) continue;
    add_row(raster, counts, x >> Shift, (y + row) >> Shift);
    counts = {};
  }
}

}  // namespace

void add_cell_counts(Raster& raster, int shift, const Block& block, std::int64_t x,
                     std::int64_t y) {
  constexpr std::array by_shift{add_block<0>, add_block<1>, add_block<2>, add_block<3>};
  by_shift[shift](raster, block, x, y);
}

}  // namespace swarlife::inline render
