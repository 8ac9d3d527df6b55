#include "analysis/anchor.hpp"

#include <algorithm>
#include <map>

#include "engine/universe_access.hpp"
#include "pattern/access.hpp"
#include "support/numbers.hpp"
#include "support/stop.hpp"

namespace swarlife::inline analysis {
namespace {

/// In the rows of three anchors and of the present, where a word has a few cells.
constexpr double torus_bytes_of_cell = 32;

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

/// The cells of `after` that `first`, of `before`, may have become. Unless the torus shifts its
/// rows, a move keeps the population of each, which leaves few.
std::vector<Cell> images_on_torus(const Grid& torus, const CellRows::Word& first,
                                  const CellRows& before, const CellRows& after) {
  std::map<std::int64_t, int> surplus;
  int wanted = 0;
  for (const CellRows::Word& word : before.words())
    wanted += word.y == first.y ? std::popcount(word.bits) : 0;
  for (const CellRows::Word& word : after.words()) {
    surplus.try_emplace(surplus.end(), word.y, -wanted)->second += std::popcount(word.bits);
  }
  std::vector<Cell> images;
  for (const auto& [y, x, bits, state] : after.words()) {
    if (state != first.state || (torus.shift_y == 0 && surplus[y] != 0)) continue;
    for (std::uint64_t rest = bits; rest != 0; rest &= rest - 1)
      images.push_back({x + std::countr_zero(rest), y});
  }
  return images;
}

/// The shortest move of at most `reach` that takes `before` to `after`.
std::optional<Cell> move_on_torus(const Grid& torus, const CellRows& before, const CellRows& after,
                                  std::int64_t reach) {
  if (before == after) return Cell{};
  const CellRows::Word& first = before.words().front();
  // A word that spoils one move of a regular pattern is likely to spoil the next.
  const CellRows::Word* spoiler = &first;
  const auto fits = [&](Cell move) {
    const auto arrives = [&](const CellRows::Word& word) {
      for (std::uint64_t bits = word.bits; bits != 0; bits &= bits - 1) {
        const Cell image{word.x + std::countr_zero(bits) + move.x, word.y + move.y};
        if (after.has(wrapped(torus, image), word.state)) continue;
        spoiler = &word;
        return false;
      }
      return true;
    };
    return arrives(*spoiler) && std::ranges::all_of(before.words(), arrives);
  };
  std::optional<Cell> best;
  for (const Cell cell : images_on_torus(torus, first, before, after)) {
    const Cell move = wrapped(torus, {cell.x - first.x, cell.y - first.y});
    if (length_of(move) > (best ? length_of(*best) - 1 : reach) || !fits(move)) continue;
    // An agar that might as well have moved the opposite way has no direction: it oscillates.
    if (!fits(-move)) best = move;
    stop_point();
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
  if (rule.has_marks()) {
    pattern = pattern.under(rule);
    if (pattern.in_state(wall_state).empty()) {
      pattern = pattern.live();
      rule = rule.base();
    }
  }
  const Box frame = PatternAccess::frame(pattern);
  if (std::max({bit_length(frame.x), bit_length(frame.y), bit_length(frame.width)}) <= near_bits) {
    return;
  }
  const Box box = pattern.bounding_box().value_or(Box{});
  // By even numbers, for the rules in which a cell's parity matters.
  if (rule.grid().width == 0) x = box.x >> 1 << 1;
  if (rule.grid().height == 0) y = box.y >> 1 << 1;
  pattern = pattern.translated(-x, -y);
}

Anchor::Anchor(const Universe& universe)
    : pattern_(pattern_within_budget(universe)),
      generation_(universe.generation()),
      population_(universe.population()),
      box_(universe.bounding_box().value_or(Box{})),
      has_walls_(universe.rule().has_marks()) {}

std::optional<Motion> Anchor::match(const Universe& universe, const BigInt& population) const {
  if (population != population_) return std::nullopt;
  const BigInt period = universe.generation() - generation_;
  const Rule& rule = universe.rule();
  const auto keeps_parity = [&](const BigInt& dx, const BigInt& dy) {
    return rule.keeps_parity(dx.get_si(), dy.get_si(), period.get_si());
  };
  if (period == 0 || (!rule.has_parity() && !keeps_parity(0, 0))) return std::nullopt;
  const Grid& grid = rule.grid();
  if (grid.kind == Grid::Kind::torus && population_ != 0 && !has_walls_ && to_cell_box(box_)) {
    require_memory("comparing generations on a torus", torus_bytes_of_cell * population_.get_d(),
                   UniverseAccess::engine(universe).settings().memory);
    if (!torus_cells_) torus_cells_ = rows_of(pattern_);
    const std::optional<Cell> move =
        move_on_torus(grid, *torus_cells_, rows_of(universe.pattern()),
                      at_most(period * universe.rule().range(), INT64_MAX));
    return move && keeps_parity(move->x, move->y) ? std::optional(Motion{period, move->x, move->y})
                                                  : std::nullopt;
  }
  const Box box = universe.bounding_box().value_or(Box{});
  const Motion motion{period, box.x - box_.x, box.y - box_.y};
  const bool same = box.width == box_.width && box.height == box_.height &&
                    is_symmetry(grid, motion) && keeps_parity(motion.dx, motion.dy) &&
                    !(has_walls_ && motion.moves()) &&
                    universe.pattern() == pattern_.translated(motion.dx, motion.dy);
  return same ? std::optional(motion) : std::nullopt;
}

}  // namespace swarlife::inline analysis
