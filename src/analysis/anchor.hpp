#pragma once

#include <optional>

#include "analysis/cell_rows.hpp"
#include "swarlife/identify.hpp"
#include "swarlife/universe.hpp"

namespace swarlife::inline analysis {

/// A document as it is studied: near the origin, so that no answer depends on its place, and
/// without the marks of History and Super unless some are walls.
struct Subject {
  explicit Subject(const Document& document);

  Pattern pattern;
  Rule rule;
  BigInt x;  ///< The move that takes the pattern back to its place.
  BigInt y;
};

/// One generation, kept to see whether the whole pattern returns to it.
class Anchor {
 public:
  explicit Anchor(const Universe& universe);

  /// How the cells have moved, if `universe` holds them again, at an offset that is a symmetry of
  /// its grid. The cells themselves are compared. `population` is that of `universe`.
  [[nodiscard]] std::optional<Motion> match(const Universe& universe,
                                            const BigInt& population) const;

 private:
  Pattern pattern_;
  BigInt generation_;
  BigInt population_;
  Box box_;
  bool has_walls_;  // Of History and Super. They stay, so nothing that moves has repeated.
  /// On a torus a ship may lie across the seam, where boxes say nothing. Listed when first needed.
  mutable std::optional<CellRows> torus_cells_;
};

}  // namespace swarlife::inline analysis
