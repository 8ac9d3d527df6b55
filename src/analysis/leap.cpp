#include "analysis/leap.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "kernel/instruction_set.hpp"
#include "support/numbers.hpp"

namespace swarlife::inline analysis {
namespace {

std::int64_t end_of_word(const CellRows::Word& word) {
  return word.x + 64 - std::countl_zero(word.bits);
}

/// An offset of 64 or more, either way, leaves nothing. A branch on that could not be predicted.
std::uint64_t shifted_bits(std::uint64_t bits, std::int64_t offset) {
  const auto if_below_64 = [](std::int64_t distance) {
    return 0 - std::uint64_t{static_cast<std::uint64_t>(distance) < 64};
  };
  return (bits << (offset & 63) & if_below_64(offset)) |
         (bits >> (-offset & 63) & if_below_64(-offset));
}

}  // namespace

Leaper::Leaper(const RowStepper& stepper, std::string_view instruction_set)
    : stepper_(stepper),
      life_kernel_(stepper.is_life() ? find_instruction_set(instruction_set).run_narrow_rows
                                     : nullptr) {}

void Leaper::advance(Words& cells, int parity, std::int64_t generations) {
  while (generations > 0 && !cells.empty()) {
    const int count = static_cast<int>(std::min<std::int64_t>(generations, longest_leap));
    if (leap(cells, parity, count)) {
      cells.assign(later_.data(), later_.data() + later_count_);
    } else {
      const CellRows later = stepper_.after(CellRows::from_sorted_words(cells), parity, count);
      cells.assign(later.words().begin(), later.words().end());
    }
    generations -= count;
    parity ^= count % 2;
  }
}

bool Leaper::leap(std::span<const CellRows::Word> cells, int parity, int generations) {
  later_count_ = 0;
  while (!cells.empty()) {
    std::int64_t left = cells[0].x;
    std::int64_t right = left;
    std::int64_t bottom = cells[0].y;
    std::size_t count = 0;
    for (; count < cells.size() && cells[count].y - bottom <= 2 * generations; ++count) {
      left = std::min(left, cells[count].x);
      right = std::max(right, end_of_word(cells[count]));
      bottom = cells[count].y;
    }
    const CellBox box{left, cells[0].y, right - left, bottom + 1 - cells[0].y};
    if (!leap_band(cells.first(count), box, parity, generations)) return false;
    cells = cells.subspan(count);
  }
  return true;
}

bool Leaper::leap_band(std::span<const CellRows::Word> band, CellBox box, int parity,
                       int generations) {
  const auto in_groups = [](std::int64_t rows) {
    return (rows + narrow_group - 1) & -narrow_group;
  };
  const std::int64_t top = box.y - in_groups(generations);
  const std::int64_t height = in_groups(box.height) + 2 * in_groups(generations);
  const std::size_t most_rows = 64 * band.size() + 512;
  strips_.clear();
  RowSpan used{height, 0};
  for (std::int64_t done = -RowCursor::nowhere, next = box.x; next != RowCursor::nowhere;) {
    // A table leaves the outer columns alone, so they lie out of the cells' reach.
    const std::int64_t clear = next - generations - 1;
    Strip strip = clear >= done ? Strip{clear} : Strip{done - generations, generations};
    if (end_x(box) + generations >= strip.x + 64) strip.end -= generations;
    done = strip.x + strip.end;
    const std::size_t start = strips_.size() * height;
    if (start + height > most_rows) return false;
    if (rows_.size() < start + height) rows_.resize(2 * (start + height));
    const std::span rows(&rows_[start], height);
    std::fill(rows.begin(), rows.end(), 0);
    next = fill(rows.data(), top, strip, band, generations);
    const RowSpan span = life_kernel_ != nullptr ? life_kernel_(rows.data(), height, generations)
                                                 : run_by_table(rows, parity, generations);
    if (span.first >= span.end) continue;
    used = {std::min(used.first, span.first), std::max(used.end, span.end)};
    strips_.push_back(strip);
  }
  const std::size_t most_words = later_count_ + strips_.size() * height;
  if (later_.size() < most_words) later_.resize(2 * most_words);
  CellRows::Word* word = later_.data() + later_count_;
  for (std::int64_t y = used.first; y < used.end; ++y) {
    for (std::size_t i = 0; i < strips_.size(); ++i) {
      const Strip& strip = strips_[i];
      const std::uint64_t bits =
          rows_[i * height + y] << (64 - strip.end) >> (64 - strip.end + strip.first);
      const int blank = std::countr_zero(bits | std::uint64_t{1} << 63);
      *word = {top + y, strip.x + strip.first + blank, bits >> blank};
      word += bits != 0 ? 1 : 0;
    }
  }
  later_count_ = word - later_.data();
  return true;
}

std::int64_t Leaper::fill(std::uint64_t* rows, std::int64_t top, const Strip& strip,
                          std::span<const CellRows::Word> band, int generations) {
  if (strip.end == 64) {
    for (const CellRows::Word& word : band) {
      rows[word.y - top] |= shifted_bits(word.bits, word.x - strip.x);
    }
    return RowCursor::nowhere;
  }
  const std::int64_t first_needed = strip.x + strip.end - generations;
  std::int64_t next = RowCursor::nowhere;
  for (const CellRows::Word& word : band) {
    rows[word.y - top] |= shifted_bits(word.bits, word.x - strip.x);
    next = std::min(next, end_of_word(word) > first_needed ? word.x : RowCursor::nowhere);
  }
  return next;
}

RowSpan Leaper::run_by_table(std::span<std::uint64_t> rows, int parity, int generations) const {
  for (int time = 0; time < generations; ++time) {
    std::uint64_t above = 0;
    for (std::size_t y = 0; y < rows.size(); ++y) {
      const std::uint64_t below = y + 1 < rows.size() ? rows[y + 1] : 0;
      above = std::exchange(rows[y],
                            next_by_table(stepper_.table(parity + time), above, rows[y], below));
    }
  }
  return {0, std::ssize(rows)};
}

}  // namespace swarlife::inline analysis
