#include "analysis/row_stepper.hpp"

#include <algorithm>
#include <utility>

namespace swarlife::inline analysis {
namespace {

/// Of the 64 cells of a window, the outer two lack a neighbour.
constexpr int window_stride = 62;
constexpr std::uint64_t window_inside = 0x7ffffffffffffffe;

std::uint64_t next_in_life(std::uint64_t above, std::uint64_t row, std::uint64_t below) {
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
  return (odd & one & ~two) | (~odd & row & two & ~one);
}

/// Visits the column and the Table index of each inner cell that has anything around it.
template <typename Visit>
void for_each_neighbourhood(std::uint64_t above, std::uint64_t row, std::uint64_t below,
                            Visit visit) {
  // A word has the west cell lowest, and a table's index has it highest.
  static constexpr std::array<unsigned, 8> reversed{0, 4, 2, 6, 1, 5, 3, 7};
  const std::uint64_t any = above | row | below;
  for (std::uint64_t near = (any | any << 1 | any >> 1) & window_inside; near != 0;
       near &= near - 1) {
    const int west = std::countr_zero(near) - 1;
    visit(west + 1, reversed[above >> west & 7] << 6 | reversed[row >> west & 7] << 3 |
                        reversed[below >> west & 7]);
  }
}

template <typename NextRow>
void step_rows(const CellRows& cells, CellRows& next, NextRow next_row) {
  next.clear();
  std::span<const CellRows::Word> rest = cells.words();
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

}  // namespace

std::uint64_t next_by_table(const Table& table, std::uint64_t above, std::uint64_t row,
                            std::uint64_t below) {
  std::uint64_t next = 0;
  for_each_neighbourhood(above, row, below, [&](int column, unsigned index) {
    next |= std::uint64_t{table[index] ? 1U : 0U} << column;
  });
  return next;
}

Table neighbourhoods_in(const CellRows& cells) {
  Table seen(1);
  CellRows unused;
  step_rows(cells, unused, [&](std::uint64_t above, std::uint64_t row, std::uint64_t below) {
    for_each_neighbourhood(above, row, below, [&](int, unsigned index) { seen[index] = true; });
    return std::uint64_t{0};
  });
  return seen;
}

RowStepper::RowStepper(const Rule& rule) : RowStepper(stepping_tables(rule), rule.alternates()) {
  const bool isotropic = is_life_ || rule.is_isotropic();
  for (const Orientation orientation : std::span(all_orientations).subspan(1)) {
    bool alike = true;
    for (unsigned index = 0; index < Table().size() && alike && !isotropic; ++index) {
      alike = rule.next(index) == rule.next(oriented_neighbourhood(index, orientation));
    }
    if (alike) symmetries_.push_back(orientation);
  }
}

RowStepper::RowStepper(const std::array<Table, 2>& tables, bool alternates)
    : tables_(tables),
      alternates_(alternates),
      is_life_(tables[0] == tables[1] && tables[0] == life_table()) {}

void RowStepper::step(const CellRows& cells, int parity, CellRows& next) const {
  using Bits = std::uint64_t;
  constexpr std::size_t many_words = 1000;
  if (cells.words().size() >= many_words && pause_) pause_();
  if (is_life_) {
    step_rows(cells, next, [](Bits a, Bits b, Bits c) { return next_in_life(a, b, c); });
  } else {
    step_rows(cells, next, [&rule = table(parity)](Bits a, Bits b, Bits c) {
      return next_by_table(rule, a, b, c);
    });
  }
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

}  // namespace swarlife::inline analysis
