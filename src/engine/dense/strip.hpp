#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "kernel/kernel.hpp"
#include "os/pages.hpp"

namespace swarlife {

/// Consecutive rows of a board, which one thread steps. They are cut into one band for each lane of
/// a vector, and each band has room for a halo above and below it.
///
/// There is no second copy: a sweep writes each generation one row up from where it read it, and a
/// later sweep goes the other way and moves the rows back down.
class alignas(128) Strip {
 public:
  /// A row of one band. `row` counts from the band's first; the halo lies outside 0..rows_in(lane).
  struct Line {
    std::int64_t row;
    int lane;

    bool operator==(const Line&) const = default;
  };

  Strip(const RowShape& shape, int lanes, std::int64_t first_y, std::int64_t rows, int depth);

  static double bytes_needed(const RowShape& shape, int lanes, std::int64_t rows, int depth);

  [[nodiscard]] std::int64_t first_y() const { return first_y_; }
  [[nodiscard]] std::int64_t rows() const { return rows_; }
  [[nodiscard]] std::int64_t band_rows() const { return band_rows_; }
  [[nodiscard]] std::int64_t rows_in(int lane) const;
  [[nodiscard]] std::int64_t y_of(Line line) const {
    return first_y_ + line.lane * band_rows_ + line.row;
  }
  [[nodiscard]] Line line_of(std::int64_t y) const {
    return {(y - first_y_) % band_rows_, static_cast<int>((y - first_y_) / band_rows_)};
  }

  /// The line's word 0. Its other words follow a whole vector apart.
  [[nodiscard]] std::uint64_t* words(Line line) const {
    return pages_.as<std::uint64_t>() + ((offset_ + line.row) * shape_.pitch() + 1) * lanes_ +
           line.lane;
  }

  /// Makes the board's row y, wherever it lies in a halo, stay empty during a sweep.
  void keep_empty(std::int64_t y);

  /// Fills all halos to that depth from the bands beside them, whole vectors at a time. Only the
  /// lines for which line_beside() names the true source come out right.
  void copy_between_bands(int depth) const;

  /// The line that copy_between_bands() copies to a line of a halo, if any.
  [[nodiscard]] std::optional<Line> line_beside(Line line) const;

  /// The halos must be filled to a depth of `generations`.
  void sweep(const Kernel& kernel, int generations, int parity);

 private:
  RowShape shape_;
  int lanes_;
  std::int64_t first_y_;
  std::int64_t rows_;
  std::int64_t band_rows_;
  int depth_;
  std::int64_t offset_;  // The slot that holds row 0 now: from depth_ to 3 * depth_.
  Pages pages_;
  std::array<std::vector<std::uint8_t>, 2> dead_lanes_;  // In the order of sweeps down and up.
};

}  // namespace swarlife
