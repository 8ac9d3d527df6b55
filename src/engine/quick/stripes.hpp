#pragma once

#include <vector>

#include "swarlife/pattern.hpp"

namespace swarlife {

/// Cuts the plane into stripes that hold equally many of some positions, across the direction in
/// which they spread most, so that few of them border on another stripe.
class Stripes {
 public:
  Stripes(std::vector<Cell> positions, unsigned count);

  [[nodiscard]] unsigned stripe_of(Cell position) const;

 private:
  [[nodiscard]] bool before(Cell a, Cell b) const;

  bool by_rows_ = false;
  std::vector<Cell> starts_;  // Of all stripes but the first.
};

}  // namespace swarlife
