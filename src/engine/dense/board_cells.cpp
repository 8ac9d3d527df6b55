// The parts of Board that put cells in and take them out.

#include <algorithm>
#include <bit>
#include <functional>
#include <limits>

#include "engine/dense/board.hpp"
#include "pattern/access.hpp"
#include "pattern/cell_hash.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// What one thread has counted.
struct alignas(128) RowSurvey {
  std::vector<std::uint64_t> cells;    // Room for one row.
  std::vector<std::uint64_t> columns;  // All rows, ORed.
  std::int64_t population = 0;
  std::int64_t top = std::numeric_limits<std::int64_t>::max();
  std::int64_t bottom = -1;

  explicit RowSurvey(std::int64_t words) : cells(words), columns(words) {}

  void add(const Strip& strip, const RowLayout& layout, const Kernel& kernel) {
    const std::int64_t words = std::ssize(cells);
    const int lanes = kernel.lanes();
    const std::uint64_t cells_in_word = layout.cells_in(0);
    for (std::int64_t row = 0; row < strip.band_rows(); ++row) {
      for (int lane = 0; lane < lanes && row < strip.rows_in(lane); ++lane) {
        const std::uint64_t* line = strip.words({row, lane});
        for (std::int64_t i = 0; i < words; ++i) cells[i] = line[i * lanes] & cells_in_word;
        cells.back() &= layout.cells_in(words - 1);
        const std::int64_t y = strip.y_of({row, lane});
        add(cells, kernel.count_bits(cells), y, y);
      }
    }
  }

  void add(const RowSurvey& other) {
    add(other.columns, other.population, other.top, other.bottom);
  }

  void add(std::span<const std::uint64_t> used, std::int64_t count, std::int64_t first,
           std::int64_t last) {
    if (count == 0) return;
    std::transform(used.begin(), used.end(), columns.begin(), columns.begin(), std::bit_or());
    population += count;
    top = std::min(top, first);
    bottom = std::max(bottom, last);
  }
};

}  // namespace

void Board::load(const Pattern& pattern, Cell corner) {
  const std::int64_t words = words_for(part_.width);
  const int lanes = kernel_.lanes();
  std::vector<std::vector<std::uint64_t>> buffers(threads_);
  for (auto& buffer : buffers) buffer.resize(words * block_side);
  team_.run(threads_, [&](unsigned member) {
    const std::span<std::uint64_t> plain = buffers[member];
    share_strips(member, [&](std::size_t i) {
      const Strip& strip = strips_[i];
      // The lanes of a few rows are filled together, while those rows are in the cache.
      for (std::int64_t top = 0; top < strip.band_rows(); top += block_side) {
        for (int lane = 0; lane < lanes && top < strip.rows_in(lane); ++lane) {
          const std::int64_t rows = std::min<std::int64_t>(block_side, strip.rows_in(lane) - top);
          read_window(pattern, corner.x, corner.y + strip.y_of({top, lane}), part_.width, rows,
                      plain);
          for (std::int64_t row = 0; row < rows; ++row) {
            layout_.interleave(plain.subspan(row * words, words), strip.words({top + row, lane}),
                               lanes);
          }
        }
      }
    });
  });
}

void Board::read_row(std::int64_t y, std::span<std::uint64_t> plain) const {
  const Strip& strip = strips_[strip_at(y)];
  layout_.flatten(strip.words(strip.line_of(y)), kernel_.lanes(), plain);
}

void Board::write_row(std::int64_t y, std::span<const std::uint64_t> plain) {
  const Strip& strip = strips_[strip_at(y)];
  layout_.interleave(plain, strip.words(strip.line_of(y)), kernel_.lanes());
}

Board::CellAddress Board::address_of(Cell cell) const {
  const std::size_t strip = strip_at(cell.y);
  return {strip, strips_[strip].line_of(cell.y), layout_.place_of(cell.x)};
}

CellCount Board::count() const {
  const std::int64_t words = layout_.shape().words;
  std::vector<RowSurvey> surveys(threads_, RowSurvey(words));
  team_.run(threads_, [&](unsigned member) {
    share_strips(member, [&](std::size_t i) { surveys[member].add(strips_[i], layout_, kernel_); });
  });
  for (std::size_t i = 1; i < surveys.size(); ++i) surveys[0].add(surveys[i]);
  auto& [cells, columns, population, top, bottom] = surveys[0];
  if (population == 0) return {};
  layout_.flatten(columns.data(), 1, cells);
  const auto is_used = [](std::uint64_t word) { return word != 0; };
  const auto first = std::find_if(cells.begin(), cells.end(), is_used);
  const auto last = std::find_if(cells.rbegin(), cells.rend(), is_used);
  const std::int64_t left = (first - cells.begin()) * 64 + std::countr_zero(*first);
  const std::int64_t end = (cells.rend() - last) * 64 - std::countl_zero(*last);
  return {population, {left, top, end - left, bottom + 1 - top}};
}

std::uint64_t Board::hash(Cell corner) const {
  std::vector<std::uint64_t> plain(words_for(part_.width));
  std::uint64_t sum = 0;
  for (std::int64_t y = part_.first_row + part_.rows - 1; y >= part_.first_row; --y) {
    read_row(y, plain);
    sum = cell_hash::add(cell_hash::multiply(sum, cell_hash::y_base), cell_hash::of_row(plain));
  }
  return cell_hash::moved(sum, corner.x, corner.y + part_.first_row);
}

}  // namespace swarlife
