#pragma once

#include <vector>

#include "swarlife/geometry.hpp"

namespace swarlife {

/// Cuts the plane into stripes that hold given shares of some positions, across the direction in
/// which they spread most, so that few of them border on another stripe.
class Stripes {
 public:
  Stripes() = default;

  /// The shares add up to 1.
  Stripes(std::vector<Cell> positions, const std::vector<double>& shares);

  [[nodiscard]] unsigned stripe_of(Cell position) const;

  /// Notes that threads have waited for `excess` visits of the busiest. Answers whether all the
  /// waiting has cost as much as cutting so many `tiles` anew would.
  bool is_outworn(double excess, double tiles) {
    constexpr double visits_to_move_a_tile = 4;
    return (waited_ += excess) > visits_to_move_a_tile * tiles;
  }

 private:
  [[nodiscard]] bool before(Cell a, Cell b) const;

  double waited_ = 0;
  bool by_rows_ = false;
  std::vector<Cell> starts_;  // Of all stripes but the first.
};

}  // namespace swarlife
