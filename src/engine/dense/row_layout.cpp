#include "engine/dense/row_layout.hpp"

#include <algorithm>

#include "support/numbers.hpp"

namespace swarlife {

RowLayout::RowLayout(std::int64_t width, bool wraps) {
  const std::int64_t words = ceil_div(width, 64);
  const std::int64_t runs = std::min<std::int64_t>(width, 64);
  const std::int64_t long_runs = width - runs * (words - 1);
  shape_ = {words, static_cast<int>(runs), low_bits(long_runs), wraps};
  for (std::int64_t run = 0; run <= 64; ++run) {
    run_starts_[run] = std::min(width, run * (words - 1) + std::min(run, long_runs));
  }
}

RowLayout::Place RowLayout::place_of(std::int64_t x) const {
  const auto start = std::upper_bound(run_starts_.begin(), run_starts_.end(), x) - 1;
  return {x - *start, static_cast<int>(start - run_starts_.begin())};
}

std::uint64_t RowLayout::cells_in(std::int64_t word) const {
  return word + 1 == shape_.words ? shape_.long_runs : low_bits(shape_.runs);
}

void RowLayout::interleave(std::span<const std::uint64_t> plain, std::uint64_t* words,
                           int stride) const {
  const auto word_at = [&](std::size_t index) { return index < plain.size() ? plain[index] : 0; };
  for (std::int64_t first = 0; first < shape_.words; first += 64) {
    std::array<std::uint64_t, 64> matrix;
    for (int run = 0; run < 64; ++run) {
      const auto x = static_cast<std::size_t>(run_starts_[run] + first);
      matrix[run] = word_at(x / 64);
      if (x % 64 != 0) matrix[run] = matrix[run] >> x % 64 | word_at(x / 64 + 1) << (64 - x % 64);
    }
    transpose(matrix);
    const std::int64_t count = std::min<std::int64_t>(64, shape_.words - first);
    for (std::int64_t i = 0; i < count; ++i) words[(first + i) * stride] = matrix[i];
  }
}

void RowLayout::flatten(const std::uint64_t* words, int stride,
                        std::span<std::uint64_t> plain) const {
  std::fill(plain.begin(), plain.end(), 0);
  for (std::int64_t first = 0; first < shape_.words; first += 64) {
    std::array<std::uint64_t, 64> matrix{};
    const std::int64_t count = std::min<std::int64_t>(64, shape_.words - first);
    for (std::int64_t i = 0; i < count; ++i) {
      matrix[i] = words[(first + i) * stride] & cells_in(first + i);
    }
    transpose(matrix);
    for (int run = 0; run < shape_.runs; ++run) {
      if (matrix[run] == 0) continue;
      const auto x = static_cast<std::size_t>(run_starts_[run] + first);
      plain[x / 64] |= matrix[run] << x % 64;
      if (const std::uint64_t rest = matrix[run] >> 1 >> (63 - x % 64)) plain[x / 64 + 1] |= rest;
    }
  }
}

}  // namespace swarlife
