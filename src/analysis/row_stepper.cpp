#include "analysis/row_stepper.hpp"

#include <algorithm>
#include <utility>
#include <vector>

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

std::uint64_t next_by_table(const Table& table, std::uint64_t above, std::uint64_t row,
                            std::uint64_t below) {
  std::uint64_t next = 0;
  for_each_neighbourhood(above, row, below, [&](int column, unsigned index) {
    next |= std::uint64_t{table[index] ? 1U : 0U} << column;
  });
  return next;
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

/// Rows of one strip of 64 columns, with nothing near above or below them. They need no merging of
/// words, so they run much faster. Each generation spoils one more column on each side.
class Band {
 public:
  static constexpr int most_rows = 256;

  explicit Band(int generations) : generations_(generations) {}

  /// Whether a cell in row `y` would be too far down to affect these.
  [[nodiscard]] bool ends_before(std::int64_t y) const {
    return end_ > first_ && y - top_ > end_ + 2 * generations_;
  }

  /// Rows come from the top down. False if there is no room.
  bool add(std::int64_t y, std::uint64_t bits) {
    if (end_ == first_) top_ = y - first_;
    if (y - top_ >= first_ + most_rows) return false;
    for (; end_ <= y - top_; ++end_) rows_[0][end_] = 0;
    rows_[0][y - top_] |= bits;
    return true;
  }

  /// Gives the columns that are still right, as words at `x`, and is then empty.
  template <typename NextRow>
  void run(std::int64_t x, int parity, NextRow next_row, std::vector<CellRows::Word>& words) {
    std::int64_t first = first_;
    std::int64_t end = std::exchange(end_, first_);
    for (int time = 0; time < generations_ && first < end; ++time) {
      Rows& from = rows_[time % 2];
      Rows& to = rows_[1 - time % 2];
      from[first - 2] = from[first - 1] = from[end] = from[end + 1] = 0;
      --first;
      ++end;
      for (std::int64_t y = first; y < end; ++y) {
        to[y] = next_row(parity + time, from[y - 1], from[y], from[y + 1]);
      }
      first += to[first] == 0 ? 1 : 0;
      end -= to[end - 1] == 0 ? 1 : 0;
    }
    const std::uint64_t right = ~std::uint64_t{0} >> (2 * generations_);
    for (std::int64_t y = first; y < end; ++y) {
      const std::uint64_t bits = rows_[generations_ % 2][y] >> generations_ & right;
      if (bits != 0) words.push_back({top_ + y, x + generations_, bits});
    }
  }

 private:
  static constexpr std::int64_t first_ = RowStepper::generations_at_once + 2;
  using Rows = std::array<std::uint64_t, most_rows + 2 * first_>;

  int generations_;
  std::int64_t top_ = 0;
  std::int64_t end_ = first_;
  std::array<Rows, 2> rows_;  // Only those in use are ever set.
};

/// Cuts the plane into strips that overlap by what the generations spoil. False if a band is too
/// tall.
template <typename NextRow>
bool leap(const CellRows& cells, int parity, int generations, NextRow next_row, CellRows& later) {
  const int stride = 64 - 2 * generations;
  std::vector<CellRows::Word> words;
  words.reserve(2 * cells.words().size() + 8);
  Band band(generations);
  // A strip from x is right from x + generations on, which the cells from x + 2 * generations
  // reach.
  for (std::int64_t x = cells.box().x - 2 * generations;;) {
    std::int64_t next_cell = RowCursor::nowhere;
    for (const CellRows::Word& word : cells.words()) {
      const std::int64_t offset = word.x - x;
      if (offset + 64 - std::countl_zero(word.bits) > stride)
        next_cell = std::min(next_cell, word.x);
      if (offset <= -64 || offset >= 64) continue;
      const std::uint64_t bits = offset >= 0 ? word.bits << offset : word.bits >> -offset;
      if (bits == 0) continue;
      if (band.ends_before(word.y)) band.run(x, parity, next_row, words);
      if (!band.add(word.y, bits)) return false;
    }
    band.run(x, parity, next_row, words);
    if (next_cell == RowCursor::nowhere) break;
    x = std::max(x + stride, next_cell - 2 * generations);
  }
  later = CellRows::from_words(words);
  return true;
}

}  // namespace

Table neighbourhoods_in(const CellRows& cells) {
  Table seen(1);
  CellRows unused;
  step_rows(cells, unused, [&](std::uint64_t above, std::uint64_t row, std::uint64_t below) {
    for_each_neighbourhood(above, row, below, [&](int, unsigned index) { seen[index] = true; });
    return std::uint64_t{0};
  });
  return seen;
}

unsigned oriented_neighbourhood(unsigned index, Orientation orientation) {
  unsigned turned = 0;
  for (; index != 0; index &= index - 1) {
    const int place = 8 - std::countr_zero(index);
    const Cell cell = oriented(Cell{place % 3 - 1, place / 3 - 1}, orientation);
    turned |= neighbour_bit(static_cast<int>(cell.x), static_cast<int>(cell.y));
  }
  return turned;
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
  if (is_life_) {
    step_rows(cells, next, [](Bits a, Bits b, Bits c) { return next_in_life(a, b, c); });
  } else {
    step_rows(cells, next, [&rule = table(parity)](Bits a, Bits b, Bits c) {
      return next_by_table(rule, a, b, c);
    });
  }
}

CellRows RowStepper::after(const CellRows& cells, int parity, std::int64_t generations) const {
  using Bits = std::uint64_t;
  constexpr std::size_t most_words_to_leap = 512;
  const auto in_life = [](int, Bits a, Bits b, Bits c) { return next_in_life(a, b, c); };
  const auto by_table = [this](int time, Bits a, Bits b, Bits c) {
    return next_by_table(table(time), a, b, c);
  };
  if (generations == 0) return cells;
  CellRows present;
  CellRows next;
  for (const CellRows* from = &cells; generations > 0 && !from->empty(); from = &present) {
    int count = static_cast<int>(std::min<std::int64_t>(generations, generations_at_once));
    if (count == 1 || from->words().size() > most_words_to_leap ||
        !(is_life_ ? leap(*from, parity, count, in_life, next)
                   : leap(*from, parity, count, by_table, next))) {
      count = 1;
      step(*from, parity, next);
    }
    std::swap(present, next);
    generations -= count;
    parity ^= count % 2;
  }
  return present;
}

}  // namespace swarlife::inline analysis
