#include "engine/dense/strip.hpp"

#include <algorithm>

#include "support/numbers.hpp"

namespace swarlife {
namespace {

std::int64_t rows_per_band(std::int64_t rows, int lanes) {
  return 2 * ceil_div(rows, std::int64_t{2} * lanes);
}

/// The slot after the rows and the room that they move in.
std::int64_t scratch_slot(std::int64_t band_rows, int depth) {
  return band_rows + std::int64_t{4} * depth;
}

}  // namespace

Strip::Strip(const RowShape& shape, int lanes, std::int64_t first_y, std::int64_t rows, int depth)
    : shape_(shape),
      lanes_(lanes),
      first_y_(first_y),
      rows_(rows),
      band_rows_(rows_per_band(rows, lanes)),
      depth_(depth),
      offset_(depth),
      pages_(static_cast<std::size_t>(bytes_needed(shape, lanes, rows, depth))) {}

double Strip::bytes_needed(const RowShape& shape, int lanes, std::int64_t rows, int depth) {
  const auto slots = static_cast<double>(scratch_slot(rows_per_band(rows, lanes), depth) + 1);
  return (slots * static_cast<double>(shape.pitch()) + row_overrun) * lanes * sizeof(std::uint64_t);
}

std::int64_t Strip::rows_in(int lane) const {
  return std::clamp<std::int64_t>(rows_ - lane * band_rows_, 0, band_rows_);
}

void Strip::keep_empty(std::int64_t y) {
  for (int lane = 0; lane < lanes_; ++lane) {
    const std::int64_t row = y - y_of({0, lane});
    if (row < -depth_ || row >= band_rows_ + depth_) continue;
    for (auto& lanes : dead_lanes_) lanes.resize(band_rows_ + std::int64_t{2} * depth_);
    dead_lanes_[0][depth_ + row] |= 1U << lane;
    dead_lanes_[1][depth_ + band_rows_ - 1 - row] |= 1U << lane;
  }
}

void Strip::copy_between_bands(int depth) const {
  const std::int64_t count = shape_.words * lanes_ - 1;
  for (std::int64_t row = 0; row < std::min<std::int64_t>(depth, band_rows_); ++row) {
    std::copy_n(words({band_rows_ - 1 - row, 0}), count, words({-1 - row, 1}));
    std::copy_n(words({row, 1}), count, words({band_rows_ + row, 0}));
  }
}

std::optional<Strip::Line> Strip::line_beside(Line line) const {
  if (line.row < 0) return Line{line.row + band_rows_, line.lane - 1};
  if (line.row >= band_rows_) return Line{line.row - band_rows_, line.lane + 1};
  return std::nullopt;
}

void Strip::sweep(const Kernel& kernel, int generations, int parity) {
  const bool upwards = offset_ - generations < depth_;
  const std::vector<std::uint8_t>& dead = dead_lanes_[upwards ? 1 : 0];
  kernel.sweep_rows({.shape = shape_,
                     .first_row = words({upwards ? band_rows_ + generations - 1 : -generations, 0}),
                     .upwards = upwards,
                     .rows = band_rows_ + std::int64_t{2} * generations,
                     .depth = generations,
                     .parity = parity,
                     .dead_lanes = dead.empty() ? nullptr : &dead[depth_ - generations],
                     .scratch_row = words({scratch_slot(band_rows_, depth_) - offset_, 0})});
  offset_ += upwards ? generations : -generations;
}

}  // namespace swarlife
