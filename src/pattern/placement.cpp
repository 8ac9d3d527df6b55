#include "swarlife/placement.hpp"

#include "pattern/layers.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// One pair of joined edges of a torus.
struct TorusSeam {
  bool is_crossed_downwards;
  std::int64_t side;
  std::int64_t shift;  // Along the edge, for each crossing.

  /// Halves the laps that the pattern spans, so that even 2^100 of them take little time.
  [[nodiscard]] Pattern wrap(const Pattern& pattern) const {
    const std::optional<Box> box = pattern.occupied().bounding_box();
    if (!box || side == 0) return pattern;
    Box near = *box;
    const BigInt start = (is_crossed_downwards ? near.y : near.x) + side / 2;
    BigInt& length = is_crossed_downwards ? near.height : near.width;
    const BigInt first_lap = floor_div(start, side);
    const BigInt laps = floor_div(start + length - 1, side) - first_lap + 1;
    if (laps == 1) return moved_back(pattern, first_lap);
    Box far = near;
    length = (first_lap + laps / 2) * side - start;
    (is_crossed_downwards ? far.y : far.x) += length;
    return wrap(pattern.cropped(near) | moved_back(pattern.cropped(far), laps / 2));
  }

  [[nodiscard]] Pattern moved_back(const Pattern& pattern, const BigInt& laps) const {
    return is_crossed_downwards ? pattern.translated(laps * shift, -laps * side)
                                : pattern.translated(-laps * side, laps * shift);
  }
};

}  // namespace

Pattern centred(const Pattern& pattern) {
  return centred(pattern, pattern.occupied().bounding_box().value_or(Box{}));
}

Pattern centred(const Pattern& pattern, const Box& box) {
  return pattern.translated(-box.x - box.width / 2, -box.y - box.height / 2);
}

Box fitted_to_grid(const Box& box, const Grid& grid) {
  Box fitted = box;
  if (grid.width > 0) fitted = {corner_of(grid).x, box.y, grid.width, box.height};
  if (grid.height > 0) fitted = {fitted.x, corner_of(grid).y, fitted.width, grid.height};
  return fitted;
}

Pattern cropped_to_grid(const Pattern& pattern, const Grid& grid) {
  if (!is_bounded(grid)) return pattern;
  return pattern.cropped(fitted_to_grid(frame_of_all_states(pattern), grid));
}

Pattern wrapped_onto_grid(const Pattern& pattern, const Grid& grid) {
  if (grid.kind != Grid::Kind::torus) return pattern;
  const TorusSeam down{true, grid.height, grid.shift_x};
  const TorusSeam across{false, grid.width, grid.shift_y};
  // The seam with a shift goes first, since it moves cells along the other axis.
  return grid.shift_y == 0 ? across.wrap(down.wrap(pattern)) : down.wrap(across.wrap(pattern));
}

}  // namespace swarlife
