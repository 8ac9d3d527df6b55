#include "pattern/builder.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <tuple>

#include "pattern/access.hpp"
#include "support/numbers.hpp"

namespace swarlife {

void RowBuilder::reserve(std::size_t blocks) {
  tree_.leaves.reserve(blocks + 1);
  tree_.nodes.reserve(blocks / 2 + 64);
}

void RowBuilder::add(std::int64_t column, std::int64_t row, const Block& block) {
  if (const NodeId id = tree_.add_leaf(block); id != 0) joiner_.place(0, column, row, id, join());
}

Pattern RowBuilder::finish(const BigInt& x, const BigInt& y) && {
  if (tree_.leaves.size() == 1) return {};
  const auto root = joiner_.finish(0, join());
  tree_.root = root.id;
  tree_.level = block_level + static_cast<int>(root.height);
  const BigInt side = power_of_two(tree_.level);
  return PatternAccess::make(std::move(tree_), x + side * root.column, y + side * root.row);
}

std::size_t Canvas::CellHash::operator()(Cell cell) const noexcept {
  return mix_bits(mix_bits(static_cast<std::uint64_t>(cell.x)) + cell.y);
}

void Canvas::set_bits(std::int64_t x, std::int64_t y, std::uint64_t bits) {
  Cell position{x >> block_level, y >> block_level};
  for (auto skip = static_cast<int>(x & (block_side - 1)); bits != 0; skip = 0, ++position.x) {
    if (const auto piece = static_cast<std::uint16_t>(bits << skip); piece != 0) {
      if (last_block_ == nullptr || position != last_position_) {
        last_block_ = &blocks_[position];
        last_position_ = position;
      }
      (*last_block_)[y & (block_side - 1)] |= piece;
    }
    bits >>= block_side - skip;
  }
}

Pattern Canvas::finish(const BigInt& x, const BigInt& y) const {
  if (blocks_.empty()) return {};
  std::vector<std::tuple<std::int64_t, std::int64_t, const Block*>> sorted;
  sorted.reserve(blocks_.size());
  std::int64_t left = std::numeric_limits<std::int64_t>::max();
  std::int64_t right = std::numeric_limits<std::int64_t>::min();
  for (const auto& [position, block] : blocks_) {
    sorted.emplace_back(position.y, position.x, &block);
    left = std::min(left, position.x);
    right = std::max(right, position.x);
  }
  std::sort(sorted.begin(), sorted.end());
  std::int64_t top = std::get<0>(sorted.front());
  // Nodes line up with (0, 0), so the same cells make the same nodes however far the rest reaches.
  const auto extent =
      static_cast<std::uint64_t>(std::max(right - left, std::get<0>(sorted.back()) - top));
  left &= -static_cast<std::int64_t>(std::bit_ceil(extent));
  top &= -static_cast<std::int64_t>(std::bit_ceil(extent));
  RowBuilder builder;
  builder.reserve(sorted.size());
  for (const auto& [row, column, block] : sorted) builder.add(column - left, row - top, *block);
  return std::move(builder).finish(x + BigInt(left) * block_side, y + BigInt(top) * block_side);
}

Pattern pattern_from_rows(const BigInt& x, const BigInt& y, std::int64_t width, std::int64_t height,
                          const RowReader& read_row) {
  const BoardSource board(width, height, {}, read_row);
  RowBuilder builder;
  builder.reserve(ceil_div(width, block_side) * ceil_div(height, block_side));
  board.read_blocks(board.frame(), [&](Cell corner, const Block& block) {
    builder.add(corner.x / block_side, corner.y / block_side, block);
  });
  return std::move(builder).finish(x, y);
}

}  // namespace swarlife
