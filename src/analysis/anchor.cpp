#include "analysis/anchor.hpp"

#include <algorithm>
#include <cstdlib>

#include "analysis/stepping.hpp"
#include "support/numbers.hpp"

namespace swarlife::inline analysis {
namespace {

/// Of all the positions that are one cell of the torus, the one in the box around (0, 0).
Cell wrapped(const Grid& torus, Cell cell) {
  const auto turns = [](std::int64_t value, std::int64_t side) {
    return side == 0 ? 0 : floor_div(value + side / 2, side);
  };
  const auto wrap_down = [&] {
    const std::int64_t count = turns(cell.y, torus.height);
    cell = {cell.x + count * torus.shift_x, cell.y - count * torus.height};
  };
  if (torus.shift_x != 0) wrap_down();
  const std::int64_t count = turns(cell.x, torus.width);
  cell = {cell.x - count * torus.width, cell.y + count * torus.shift_y};
  wrap_down();
  return cell;
}

bool fits_in_words(const Box& box) {
  return is_small(abs(box.x) + box.width) && is_small(abs(box.y) + box.height);
}

/// The shortest move of at most `reach` that takes `before` to `after`, which is sorted by rows.
std::optional<Cell> move_on_torus(const Grid& torus, std::vector<Cell> before,
                                  const std::vector<Cell>& after, std::int64_t reach) {
  const auto length = [](Cell move) { return std::max(std::abs(move.x), std::abs(move.y)); };
  const auto by_rows = [](Cell a, Cell b) { return a.y != b.y ? a.y < b.y : a.x < b.x; };
  const auto fits = [&](Cell move) {
    const auto stray = std::find_if(before.begin(), before.end(), [&](Cell cell) {
      const Cell target = wrapped(torus, {cell.x + move.x, cell.y + move.y});
      return !std::binary_search(after.begin(), after.end(), target, by_rows);
    });
    if (stray == before.end()) return true;
    // A cell that spoils one move of a regular pattern is likely to spoil the next.
    std::iter_swap(before.begin(), stray);
    return false;
  };
  std::optional<Cell> best;
  const Cell first = before.front();
  for (const Cell cell : after) {
    const Cell move = wrapped(torus, {cell.x - first.x, cell.y - first.y});
    if (length(move) > (best ? length(*best) - 1 : reach) || !fits(move)) continue;
    // An agar that might as well have moved the opposite way has no direction: it oscillates.
    if (move == Cell{} || !fits({-move.x, -move.y})) best = move;
  }
  return best;
}

bool is_symmetry(const Grid& grid, const Motion& motion) {
  return grid.kind == Grid::Kind::torus ||
         ((motion.dx == 0 || grid.width == 0) && (motion.dy == 0 || grid.height == 0));
}

}  // namespace

Anchor::Anchor(const Universe& universe)
    : pattern_(universe.pattern()),
      generation_(universe.generation()),
      population_(universe.population()),
      box_(universe.bounding_box().value_or(Box{})),
      even_periods_only_(alternates(universe.rule())) {
  constexpr int most_torus_cells = 4096;
  if (universe.rule().grid().kind == Grid::Kind::torus && population_ <= most_torus_cells &&
      fits_in_words(box_)) {
    torus_cells_ = pattern_.cells();
  }
}

std::optional<Motion> Anchor::match(const Universe& universe, const BigInt& population) const {
  if (population != population_) return std::nullopt;
  const BigInt period = universe.generation() - generation_;
  if (period == 0 || (even_periods_only_ && is_odd(period))) return std::nullopt;
  const Grid& grid = universe.rule().grid();
  if (!torus_cells_.empty()) {
    const std::optional<Cell> move =
        move_on_torus(grid, torus_cells_, universe.pattern().cells(), period.get_si());
    return move ? std::optional(Motion{period, move->x, move->y}) : std::nullopt;
  }
  const Box box = universe.bounding_box().value_or(Box{});
  const Motion motion{period, box.x - box_.x, box.y - box_.y};
  const bool same = box.width == box_.width && box.height == box_.height &&
                    is_symmetry(grid, motion) &&
                    universe.pattern() == pattern_.translated(motion.dx, motion.dy);
  return same ? std::optional(motion) : std::nullopt;
}

}  // namespace swarlife::inline analysis
