#pragma once

#include <optional>
#include <vector>

#include "analysis/motion.hpp"
#include "swarlife/universe.hpp"

namespace swarlife::inline analysis {

/// One generation, kept to see whether the whole pattern returns to it.
class Anchor {
 public:
  explicit Anchor(const Universe& universe);

  /// How the cells have moved, if `universe` holds them again, at an offset that is a symmetry of
  /// its grid. The cells themselves are compared. `population` is that of `universe`.
  [[nodiscard]] std::optional<Motion> match(const Universe& universe,
                                            const BigInt& population) const;

  [[nodiscard]] const Pattern& pattern() const { return pattern_; }

 private:
  Pattern pattern_;
  BigInt generation_;
  BigInt population_;
  Box box_;
  bool even_periods_only_;
  /// On a torus a ship may lie across the seam, where boxes say nothing. Else empty.
  std::vector<Cell> torus_cells_;
};

}  // namespace swarlife::inline analysis
