#pragma once

#include <vector>

#include "swarlife/pattern.hpp"

namespace swarlife {

/// Cuts the plane into stripes that hold given shares of some positions, across the direction in
/// which they spread most, so that few of them border on another stripe.
class Stripes {
 public:
  /// The shares add up to 1.
  Stripes(std::vector<Cell> positions, const std::vector<double>& shares);

  [[nodiscard]] unsigned stripe_of(Cell position) const;

 private:
  [[nodiscard]] bool before(Cell a, Cell b) const;

  bool by_rows_ = false;
  std::vector<Cell> starts_;  // Of all stripes but the first.
};

}  // namespace swarlife
