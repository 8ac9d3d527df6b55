#include "analysis/row_stepper.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/stepper/stepper.hpp"
#include "support/stop.hpp"

namespace swarlife::inline analysis {
namespace {

/// Of the 64 cells of a window, the outer two lack a neighbour.
constexpr int window_stride = 62;
constexpr std::uint64_t window_inside = 0x7ffffffffffffffe;

/// For each cell, the bits of the number that are alive among it and its eight neighbours.
struct NineCellSums {
  std::uint64_t ones;
  std::uint64_t twos;
  std::uint64_t fours;
  std::uint64_t eights;

  [[nodiscard]] std::uint64_t equal_to(int sum) const {
    const auto is = [sum](std::uint64_t cells, int bit) {
      return (sum & bit) != 0 ? cells : ~cells;
    };
    return is(ones, 1) & is(twos, 2) & is(fours, 4) & is(eights, 8);
  }
};

NineCellSums nine_cell_sums(std::uint64_t above, std::uint64_t row, std::uint64_t below) {
  // Sum each column into ones and twos, then three columns side by side.
  const std::uint64_t ones = above ^ row ^ below;
  const std::uint64_t twos = (above & row) | ((above ^ row) & below);
  const std::uint64_t left = ones << 1;
  const std::uint64_t right = ones >> 1;
  const std::uint64_t odd = left ^ ones ^ right;
  const std::uint64_t carry = (left & right) | ((left ^ right) & ones);
  // The nine cells hold `odd` + 2 * (the number set among carry and the three twos).
  const std::uint64_t first_one = twos << 1 ^ twos >> 1;
  const std::uint64_t first_two = twos << 1 & twos >> 1;
  const std::uint64_t second_one = twos ^ carry;
  const std::uint64_t second_two = twos & carry;
  const std::uint64_t one = first_one ^ second_one;
  const std::uint64_t two = first_two ^ second_two ^ (first_one & second_one);
  return {odd, one, two, first_two & second_two};
}

std::uint64_t next_in_life(std::uint64_t above, std::uint64_t row, std::uint64_t below) {
  const NineCellSums sums = nine_cell_sums(above, row, below);
  return (sums.ones & sums.twos & ~sums.fours) | (~sums.ones & row & sums.fours & ~sums.twos);
}

/// Turns an index of a Table into one that has the north-west cell lowest, and back.
constexpr unsigned reversed_index(unsigned index) {
  unsigned reversed = 0;
  for (int bit = 0; bit < 9; ++bit) reversed |= (index >> bit & 1) << (8 - bit);
  return reversed;
}

/// Visits the column and the reversed_index() of each inner cell that has anything around it.
template <typename Visit>
void for_each_neighbourhood(std::uint64_t above, std::uint64_t row, std::uint64_t below,
                            Visit visit) {
  const std::uint64_t any = above | row | below;
  for (std::uint64_t near = (any | any << 1 | any >> 1) & window_inside; near != 0;
       near &= near - 1) {
    const int west = std::countr_zero(near) - 1;
    visit(west + 1, static_cast<unsigned>((above >> west & 7) | (row >> west & 7) << 3 |
                                          (below >> west & 7) << 6));
  }
}

template <typename NextRow>
void step_rows(std::span<const CellRows::Word> rest, CellRows& next, NextRow next_row) {
  next.clear();
  RowCursor above;
  RowCursor middle;
  for (std::int64_t y = 0; !rest.empty() || !above.empty() || !middle.empty(); ++y) {
    if (above.empty() && middle.empty()) y = rest.front().y - 1;
    RowCursor a = above;
    RowCursor b = middle;
    RowCursor c(rest, y + 1);
    above = middle;
    middle = c;
    for (std::int64_t x = -RowCursor::nowhere; !a.empty() || !b.empty() || !c.empty();
         x += window_stride) {
      x = std::max(x, std::min(std::min(a.start(), b.start()), c.start()) - 2);
      const std::uint64_t bits =
          next_row(a.take(x, window_stride), b.take(x, window_stride), c.take(x, window_stride));
      next.append(y, x, bits & window_inside);
    }
  }
}

/// A word that can affect the cells of a tile.
struct WordInTile {
  Cell corner;
  const CellRows::Word* word;
};

constexpr std::int64_t byte_tile_side = 64;

/// By tile. The tiles start at the cells' own corner, so that a small object needs only one.
std::vector<WordInTile> words_in_tiles(const CellRows& cells, int range) {
  const CellBox all = grown(cells.box(), range);
  std::vector<WordInTile> uses;
  for (const CellRows::Word& word : cells.words()) {
    const CellBox reach = grown(word.box(), range);
    for (auto y = reach.y - (reach.y - all.y) % byte_tile_side; y < end_y(reach);
         y += byte_tile_side) {
      for (auto x = reach.x - (reach.x - all.x) % byte_tile_side; x < end_x(reach);
           x += byte_tile_side) {
        uses.push_back({{x, y}, &word});
      }
    }
  }
  std::ranges::sort(uses, {},
                    [](const WordInTile& use) { return std::pair(use.corner.y, use.corner.x); });
  return uses;
}

/// Adds the next generation of one tile to `next`.
void step_byte_tile(const Stepper& stepper, int range, int parity, std::span<const WordInTile> uses,
                    std::vector<CellRows::Word>& next) {
  CellBox area;
  for (const WordInTile& use : uses) area = hull(area, grown(use.word->box(), range));
  area = intersection(area, {uses[0].corner.x, uses[0].corner.y, byte_tile_side, byte_tile_side});
  const CellBox read = grown(area, range);
  const std::ptrdiff_t pitch = whole_vectors(read.width);
  std::vector<std::uint8_t> before(pitch * (read.height + 1) + byte_slack);
  for (const auto& [corner, word] : uses) {
    for (std::uint64_t bits = word->bits; bits != 0; bits &= bits - 1) {
      const std::int64_t x = word->x + std::countr_zero(bits);
      if (!contains(read, x, word->y)) continue;
      before[(word->y - read.y) * pitch + x - read.x] = static_cast<std::uint8_t>(word->state);
    }
  }
  const auto width = static_cast<int>(area.width);
  const auto height = static_cast<int>(area.height);
  std::vector<std::uint8_t> after(byte_tile_side * height + byte_slack);
  std::vector<std::byte> scratch(stepper.scratch_bytes(width, height));
  stepper.step({&before[range * pitch + range], pitch, width, height, after.data(), byte_tile_side},
               parity, scratch.data());
  for (int y = 0; y < height; ++y) {
    for (int x = 0, last_state = 0; x < width; ++x) {
      const int state = after[y * byte_tile_side + x];
      if (state == 0) continue;
      if (std::exchange(last_state, state) != state) next.push_back({area.y + y, area.x, 0, state});
      next.back().bits |= std::uint64_t{1} << x;
    }
  }
}

}  // namespace

bool has_table(const Rule& rule) {
  return rule.family() == Rule::Family::two_state || rule.family() == Rule::Family::generations;
}

bool has_objects(const Rule& rule) {
  return has_table(rule) || rule.family() == Rule::Family::larger_than_life ||
         (rule.family() == Rule::Family::table && keeps_space_empty(rule));
}

Table neighbourhoods_in(const CellRows& cells) {
  Table seen(1);
  CellRows unused;
  step_rows(
      cells.words(), unused, [&](std::uint64_t above, std::uint64_t row, std::uint64_t below) {
        for_each_neighbourhood(above, row, below,
                               [&](int, unsigned index) { seen[reversed_index(index)] = true; });
        return std::uint64_t{0};
      });
  return seen;
}

RowStepper::RowStepper(const Rule& rule)
    : rule_(rule.without_grid()),
      states_(rule.states()),
      range_(rule.range()),
      alternates_(rule.alternates()),
      symmetries_(symmetries_of(rule_)) {
  if (!has_table(rule)) {
    byte_stepper_ = std::make_shared<const Stepper>(EngineSettings{rule_});
    return;
  }
  const std::array<Table, 2> tables = stepping_tables(rule);
  for (const int parity : {0, 1}) {
    Logic& logic = logic_[parity];
    Logic& possible = possible_births_[parity];
    for (unsigned index = 0; index < logic.outcomes.size(); ++index) {
      logic.outcomes[index] = tables[parity][reversed_index(index)] ? 1 : 0;
      possible.outcomes[index] = (index & centre_bit) != 0 ? 1 : logic.outcomes[index];
      for (unsigned rest = index; rest != 0; rest &= rest - 1)
        possible.outcomes[index] |= possible.outcomes[index ^ (rest & -rest)];
    }
    logic.totals = totals_of(logic.outcomes);
    logic.is_life = tables[parity] == life_table();
    possible.totals = totals_of(possible.outcomes);
  }
}

std::optional<RowStepper::Totals> RowStepper::totals_of(const Outcomes& outcomes) {
  std::array<Totals, 2> by_outcome{};
  for (unsigned index = 0; index < outcomes.size(); ++index) {
    Totals& totals = by_outcome[outcomes[index]];
    ((index & centre_bit) != 0 ? totals.stay : totals.born) |= 1U << std::popcount(index);
  }
  const auto [dead, alive] = by_outcome;
  if ((dead.born & alive.born) != 0 || (dead.stay & alive.stay) != 0) return std::nullopt;
  return alive;
}

void RowStepper::step(const CellRows& cells, int parity, CellRows& next) const {
  // About a tenth of a millisecond, beside which reading the clock is nothing.
  constexpr std::size_t words_between_stop_points = 4096;
  words_since_stop_point_ += (1 + cells.words().size()) * range_;
  if (words_since_stop_point_ > words_between_stop_points) {
    words_since_stop_point_ = 0;
    stop_point();
  }
  if (byte_stepper_) {
    next = step_bytes(cells, parity & 1);
  } else if (states_ > 2) {
    step_generations(cells, next);
  } else {
    step_live_cells(cells.words(), logic_[parity & 1], next);
  }
}

void RowStepper::step_live_cells(std::span<const CellRows::Word> live, const Logic& logic,
                                 CellRows& next) {
  using Bits = std::uint64_t;
  if (logic.is_life) {
    return step_rows(live, next, [](Bits a, Bits b, Bits c) { return next_in_life(a, b, c); });
  }
  if (logic.totals) {
    return step_rows(live, next, [totals = *logic.totals](Bits a, Bits b, Bits c) {
      const NineCellSums sums = nine_cell_sums(a, b, c);
      Bits row = 0;
      for (unsigned left = totals.born | totals.stay; left != 0; left &= left - 1) {
        const int sum = std::countr_zero(left);
        row |= sums.equal_to(sum) &
               (((totals.born >> sum & 1) != 0 ? ~b : 0) | ((totals.stay >> sum & 1) != 0 ? b : 0));
      }
      return row;
    });
  }
  step_rows(live, next, [&outcomes = logic.outcomes](Bits a, Bits b, Bits c) {
    Bits row = 0;
    for_each_neighbourhood(a, b, c,
                           [&](int x, unsigned index) { row |= Bits{outcomes[index]} << x; });
    return row;
  });
}

void RowStepper::step_generations(const CellRows& cells, CellRows& next) const {
  const CellRows live = cells.in_first_state();
  step_live_cells(live.words(), logic_[0], next);
  if (cells.has_more_states()) next = next.without_later_states_of(cells);
  const CellRows dead = live - next;
  next.reserve(next.words().size() + cells.words().size());
  for (const auto ageing : {dead.words(), cells.words().subspan(live.words().size())}) {
    for (const auto& [y, x, bits, state] : ageing) {
      if (state + 1 < states_) next.append(y, x, bits, state + 1);
    }
  }
}

CellRows RowStepper::step_bytes(const CellRows& cells, int parity) const {
  const std::vector<WordInTile> uses = words_in_tiles(cells, range_);
  std::vector<CellRows::Word> next;
  for (auto first = uses.begin(), end = first; first != uses.end(); first = end) {
    while (end != uses.end() && end->corner == first->corner) ++end;
    step_byte_tile(*byte_stepper_, range_, parity, {first, end}, next);
  }
  return CellRows::from_words(next);
}

CellRows RowStepper::after(const CellRows& cells, int parity, std::int64_t generations) const {
  if (generations == 0) return cells;
  CellRows present;
  CellRows next;
  step(cells, parity, present);
  while (--generations > 0 && !present.empty()) {
    parity ^= 1;
    step(present, parity, next);
    std::swap(present, next);
  }
  return present;
}

CellRows RowStepper::with_possible_births(const CellRows& cells, int parity) const {
  if (byte_stepper_) return cells.occupied(range_);
  CellRows possible;
  possible.reserve(2 * cells.words().size());
  step_live_cells(cells.in_first_state().words(), possible_births_[parity & 1], possible);
  return cells.has_more_states() ? possible | cells.occupied() : possible;
}

bool RowStepper::gives_birth(std::span<const CellState> neighbours, int parity) const {
  if (!byte_stepper_) {
    unsigned index = 0;
    for (const auto& [x, y, state] : neighbours) index |= state == 1 ? 1U << (4 + 3 * y + x) : 0;
    return logic_[parity & 1].outcomes[index] != 0;
  }
  const std::ptrdiff_t side = 2 * range_ + 1;
  std::vector<std::uint8_t> cells(side * side);
  std::uint8_t* const centre = &cells[cells.size() / 2];
  for (const auto& [x, y, state] : neighbours)
    centre[y * side + x] = static_cast<std::uint8_t>(state);
  const RuleDefinition& even = *RuleAccess::definition(rule_);
  return (parity % 2 == 0 ? even : even.on_odd_generations()).next({centre, side}) != 0;
}

}  // namespace swarlife::inline analysis
