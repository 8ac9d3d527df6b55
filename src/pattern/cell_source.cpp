#include "pattern/cell_source.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "pattern/access.hpp"
#include "pattern/cell_hash.hpp"
#include "pattern/measure.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// A bitmap that is read a whole row at a time.
class BoardSource final : public RowSource {
 public:
  BoardSource(std::int64_t width, std::int64_t height, const CellCount& count, RowReader read)
      : RowSource(width, height, count), read_(std::move(read)) {}

  void read_row(std::int64_t x, std::int64_t y, std::span<std::uint64_t> words) const override {
    if (std::ssize(words) == words_for(frame().width)) return read_(y, words);
    std::vector<std::uint64_t> whole(words_for(frame().width));
    read_(y, whole);
    std::copy_n(whole.begin() + x / 64, words.size(), words.begin());
  }

  [[nodiscard]] double blocks() const override {
    const auto [population, box] = count();
    const std::int64_t columns = box.width / block_side + 2;
    const std::int64_t rows = box.height / block_side + 2;
    return std::min(static_cast<double>(population),
                    static_cast<double>(columns) * static_cast<double>(rows));
  }

 private:
  RowReader read_;
};

}  // namespace

Block part_within(const CellBox& box, Cell corner, Block block) {
  const CellBox kept = translated(box, -corner.x, -corner.y);
  if (contains(kept, CellBox{0, 0, block_side, block_side})) return block;
  const auto columns = static_cast<std::uint16_t>(low_bits(end_x(kept)) & ~low_bits(kept.x));
  for (int y = 0; y < block_side; ++y) block[y] &= y >= kept.y && y < end_y(kept) ? columns : 0;
  return block;
}

void CellCount::add(Cell corner, const Block& block) {
  population += population_of(block);
  if (contains(box, CellBox{corner.x, corner.y, block_side, block_side})) return;
  for (int y = 0; y < block_side; ++y) {
    if (block[y] == 0) continue;
    const int first = std::countr_zero(block[y]);
    const int end = block_side - std::countl_zero(block[y]);
    box = hull(box, CellBox{corner.x + first, corner.y + y, end - first, 1});
  }
}

CellBox CellSource::known_box() const {
  const std::lock_guard lock(mutex_);
  return count_ ? count_->box : frame_;
}

CellCount CellSource::count() const {
  const std::lock_guard lock(mutex_);
  if (!count_) {
    CellCount sum;
    read_blocks(frame(), [&](Cell corner, const Block& block) { sum.add(corner, block); });
    count_ = sum;
  }
  return *count_;
}

std::uint64_t CellSource::hash() const {
  std::uint64_t sum = 0;
  read_blocks(frame(), [&](Cell corner, const Block& block) {
    sum = cell_hash::add(sum, cell_hash::moved(cell_hash::of_block(block), corner));
  });
  return sum;
}

void RowSource::read_blocks(const CellBox& window, const BlockVisit& visit) const {
  if (is_empty(window)) return;
  const std::int64_t left = window.x / 64 * 64;
  const std::int64_t words = words_for(end_x(window) - left);
  std::vector<std::uint64_t> band(words * block_side);
  StopCounter stops;
  for (std::int64_t top = window.y & -block_side; top < end_y(window); top += block_side) {
    const std::int64_t rows = std::min<std::int64_t>(block_side, frame().height - top);
    for (std::int64_t row = 0; row < rows; ++row) {
      read_row(left, top + row, std::span(band).subspan(row * words, words));
    }
    for (std::int64_t x = window.x & -block_side; x < end_x(window); x += block_side) {
      stops.tick();
      Block block{};
      for (std::int64_t row = 0; row < rows; ++row) {
        block[row] = static_cast<std::uint16_t>(band[row * words + (x - left) / 64] >> (x % 64));
      }
      if (!is_all_zero(block)) visit({x, top}, block);
    }
  }
}

Pattern pattern_from_rows(const CellBox& frame, RowReader read_row) {
  // A copy needs of the count only how much room to take.
  const CellCount most{frame.width * frame.height, {0, 0, frame.width, frame.height}};
  return as_tree(view_of_rows(frame, most, std::move(read_row)));
}

Pattern view_of_rows(const CellBox& frame, const CellCount& count, RowReader read_row) {
  auto board = std::make_unique<BoardSource>(frame.width, frame.height, count, std::move(read_row));
  return PatternAccess::make(std::move(board), frame.x, frame.y);
}

}  // namespace swarlife
