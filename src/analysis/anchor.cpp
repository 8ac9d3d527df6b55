#include "analysis/anchor.hpp"

#include <algorithm>
#include <tuple>

#include "analysis/shape.hpp"
#include "engine/universe_access.hpp"
#include "pattern/access.hpp"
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

/// The shortest move of at most `reach` that takes `before` to `after`, which is sorted by rows.
std::optional<Cell> move_on_torus(const Grid& torus, std::vector<CellState> before,
                                  const std::vector<CellState>& after, std::int64_t reach) {
  const auto by_rows = [](const CellState& a, const CellState& b) {
    return std::tie(a.y, a.x, a.state) < std::tie(b.y, b.x, b.state);
  };
  const auto fits = [&](Cell move) {
    const auto stray = std::find_if(before.begin(), before.end(), [&](const CellState& cell) {
      const Cell target = wrapped(torus, {cell.x + move.x, cell.y + move.y});
      return !std::binary_search(after.begin(), after.end(),
                                 CellState{target.x, target.y, cell.state}, by_rows);
    });
    if (stray == before.end()) return true;
    // A cell that spoils one move of a regular pattern is likely to spoil the next.
    std::iter_swap(before.begin(), stray);
    return false;
  };
  std::optional<Cell> best;
  const CellState first = before.front();
  for (const CellState& cell : after) {
    const Cell move = wrapped(torus, {cell.x - first.x, cell.y - first.y});
    if (length_of(move) > (best ? length_of(*best) - 1 : reach) || !fits(move)) continue;
    // An agar that might as well have moved the opposite way has no direction: it oscillates.
    if (move == Cell{} || !fits({-move.x, -move.y})) best = move;
  }
  return best;
}

bool is_symmetry(const Grid& grid, const Motion& motion) {
  return grid.kind == Grid::Kind::torus ||
         ((motion.dx == 0 || grid.width == 0) && (motion.dy == 0 || grid.height == 0));
}

/// A search keeps three generations and builds a fourth to compare, beside the engine's own cells.
Pattern pattern_within_budget(const Universe& universe) {
  constexpr double copies = 8;
  Engine& engine = UniverseAccess::engine(universe);
  Pattern view = engine.view();
  require_memory("comparing generations", copies * storage_bytes(view), engine.settings().memory);
  return PatternAccess::source(view) == nullptr ? view : engine.pattern();
}

}  // namespace

Subject::Subject(const Document& document) : pattern(document.pattern), rule(document.rule) {
  constexpr int near_bits = 30;
  constexpr int wall = 6;
  if (rule.has_marks()) {
    pattern = pattern.under(rule);
    if (pattern.in_state(wall).empty()) {
      pattern = pattern.live();
      rule = rule.base();
    }
  }
  const Box frame = PatternAccess::frame(pattern);
  if (std::max({bit_length(frame.x), bit_length(frame.y), bit_length(frame.width)}) <= near_bits) {
    return;
  }
  const Box box = pattern.bounding_box().value_or(Box{});
  if (rule.grid().width == 0) x = box.x;
  if (rule.grid().height == 0) y = box.y;
  pattern = pattern.translated(-x, -y);
}

Anchor::Anchor(const Universe& universe)
    : pattern_(pattern_within_budget(universe)),
      generation_(universe.generation()),
      population_(universe.population()),
      box_(universe.bounding_box().value_or(Box{})),
      even_periods_only_(universe.rule().alternates()),
      has_walls_(universe.rule().has_marks()) {
  constexpr int most_torus_cells = 4096;
  if (universe.rule().grid().kind == Grid::Kind::torus && population_ <= most_torus_cells &&
      !has_walls_ && to_cell_box(box_)) {
    torus_cells_ = pattern_.cell_states();
  }
}

std::optional<Motion> Anchor::match(const Universe& universe, const BigInt& population) const {
  if (population != population_) return std::nullopt;
  const BigInt period = universe.generation() - generation_;
  if (period == 0 || (even_periods_only_ && is_odd(period))) return std::nullopt;
  const Grid& grid = universe.rule().grid();
  if (!torus_cells_.empty()) {
    const std::optional<Cell> move =
        move_on_torus(grid, torus_cells_, universe.pattern().cell_states(),
                      at_most(period * universe.rule().range(), INT64_MAX));
    return move ? std::optional(Motion{period, move->x, move->y}) : std::nullopt;
  }
  const Box box = universe.bounding_box().value_or(Box{});
  const Motion motion{period, box.x - box_.x, box.y - box_.y};
  const bool same = box.width == box_.width && box.height == box_.height &&
                    is_symmetry(grid, motion) && !(has_walls_ && motion.moves()) &&
                    universe.pattern() == pattern_.translated(motion.dx, motion.dy);
  return same ? std::optional(motion) : std::nullopt;
}

}  // namespace swarlife::inline analysis
