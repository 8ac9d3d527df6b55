#include "pattern/soup.hpp"

#include <algorithm>
#include <cmath>

#include "os/machine.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

constexpr std::uint64_t golden_step = 0x9e3779b97f4a7c15;
constexpr int density_bits = 32;

std::uint64_t density_threshold(double density) {
  if (!(density >= 0 && density <= 1)) throw Error("a soup's density must be between 0 and 1");
  return static_cast<std::uint64_t>(std::llround(std::ldexp(density, density_bits)));
}

/// Each word has its own stretch of a SplitMix64 sequence, one value for each digit.
std::uint64_t first_state(std::uint64_t row_key, std::int64_t column) {
  return row_key + (static_cast<std::uint64_t>(column) * density_bits + 1) * golden_step;
}

}  // namespace

Soup::Soup(std::int64_t width, std::int64_t height, double density, std::uint64_t seed)
    : RowSource(width, height),
      threshold_(density_threshold(density)),
      key_(mix_bits(seed + golden_step)) {
  constexpr std::int64_t longest_side = 2'000'000'000;
  if (width < 1 || height < 1 || width > longest_side || height > longest_side) {
    throw Error("a soup's width and height must be between 1 and 2,000,000,000");
  }
}

double Soup::expected_squares(int level) const {
  const std::int64_t side = std::int64_t{1} << level;
  const auto cells = static_cast<double>(std::min(side, width()) * std::min(side, height()));
  const double density = std::ldexp(static_cast<double>(threshold_), -density_bits);
  const double share_not_empty = 1 - std::pow(1 - density, cells);
  return share_not_empty * static_cast<double>(ceil_div(width(), side) * ceil_div(height(), side));
}

double Soup::nodes() const {
  double sum = 0;
  for (int level = block_level; std::max(width(), height()) > std::int64_t{1} << level; ++level) {
    sum += expected_squares(level + 1);
  }
  return sum;
}

void Soup::read_blocks(const CellBox& window, const BlockVisit& visit) const {
  constexpr double always_fine = 1 << 29;
  // However sparse they are, so many cells take hours to make.
  constexpr double endless = 0x1p48;
  const double cells = static_cast<double>(window.width) * static_cast<double>(window.height);
  const double share = cells / static_cast<double>(width()) / static_cast<double>(height());
  if (cells > always_fine && (cells > endless || share * blocks() * sizeof(Block) >
                                                     4 * static_cast<double>(memory_budget(0)))) {
    throw MemoryError("the soup is too large to read: its cells alone take " +
                      format_bytes(cells / 8));
  }
  RowSource::read_blocks(window, visit);
}

// Each cell compares a random fraction with the density, a binary digit at a time, 64 cells at
// once. Half of the cells still undecided are settled by each digit.
std::uint64_t Soup::word(std::uint64_t row_key, std::int64_t column) const {
  if (column < 0 || column * 64 >= width()) return 0;
  std::uint64_t undecided = low_bits(width() - column * 64);
  if (threshold_ >> density_bits != 0) return undecided;
  std::uint64_t state = first_state(row_key, column);
  std::uint64_t alive = 0;
  for (auto digits = static_cast<std::uint32_t>(threshold_); digits != 0 && undecided != 0;
       digits <<= 1) {
    const std::uint64_t settled = undecided & mix_bits(state);
    state += golden_step;
    if (digits >> (density_bits - 1) != 0) alive |= settled;
    undecided ^= settled;
  }
  return alive;
}

void Soup::read_row(std::int64_t x, std::int64_t y, std::span<std::uint64_t> words) const {
  const bool inside = y >= 0 && y < height();
  const std::uint64_t row_key = mix_bits(key_ + static_cast<std::uint64_t>(y) * golden_step);
  const auto shift = static_cast<int>(floor_mod(x, 64));
  std::int64_t column = floor_div(x, 64);
  // Whole words at the default density need one digit each, in a loop that the processor overlaps.
  if (inside && shift == 0 && column >= 0 && threshold_ == std::uint64_t{1} << (density_bits - 1)) {
    const std::int64_t whole =
        std::clamp<std::int64_t>(width() / 64 - column, 0, std::ssize(words));
    for (std::uint64_t& out : words.first(whole)) out = mix_bits(first_state(row_key, column++));
    words = words.subspan(whole);
  }
  std::uint64_t current = inside ? word(row_key, column) : 0;
  for (std::uint64_t& out : words) {
    const std::uint64_t next = inside ? word(row_key, ++column) : 0;
    out = shift == 0 ? current : current >> shift | next << (64 - shift);
    current = next;
  }
}

}  // namespace swarlife
