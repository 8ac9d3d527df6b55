#pragma once

#include <vector>

#include "analysis/cell_rows.hpp"
#include "swarlife/rule.hpp"

namespace swarlife::inline analysis {

/// A rotation or reflection of the square or the hexagonal grid, by where it takes two cells.
struct Symmetry {
  Cell east{1, 0};
  Cell south{0, 1};

  static constexpr Symmetry of(Orientation way) {
    return {oriented(Cell{1, 0}, way), oriented(Cell{0, 1}, way)};
  }

  [[nodiscard]] constexpr Cell operator()(Cell cell) const {
    return {cell.x * east.x + cell.y * south.x, cell.x * east.y + cell.y * south.y};
  }
  [[nodiscard]] constexpr CellState operator()(const CellState& cell) const {
    const Cell image = (*this)(Cell{cell.x, cell.y});
    return {image.x, image.y, cell.state};
  }
  [[nodiscard]] CellRows operator()(const CellRows& cells) const;

  [[nodiscard]] constexpr Symmetry inverse() const {
    const std::int64_t sign = east.x * south.y - east.y * south.x;
    return {{sign * south.y, -sign * east.y}, {-sign * south.x, sign * east.x}};
  }

  bool operator==(const Symmetry&) const = default;
};

/// A third of a turn of the hexagonal grid, on which (1, -1) and (-1, 1) are no neighbours.
constexpr Symmetry hexagonal_third{{0, 1}, {-1, -1}};

/// Those that the rule is proven not to notice, the identity first. A rule table of many states has
/// no others unless it declares all eight.
std::vector<Symmetry> symmetries_of(const Rule& rule);

/// Whether some are not those of the square grid.
inline bool has_hexagonal_turns(const std::vector<Symmetry>& symmetries) {
  return symmetries.size() % 3 == 0;
}

}  // namespace swarlife::inline analysis
