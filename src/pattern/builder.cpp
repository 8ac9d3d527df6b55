#include "pattern/builder.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <type_traits>

#include "pattern/access.hpp"
#include "pattern/regridder.hpp"
#include "support/flat_map.hpp"
#include "support/moves.hpp"
#include "support/numbers.hpp"

namespace swarlife {

void RowBuilder::reserve(std::size_t blocks) {
  tree_.leaves.reserve(blocks + 1);
  tree_.nodes.reserve(blocks / 2 + 64);
}

template <class Square>
NodeId RowBuilder::id_for(const Square& square, std::size_t height,
                          const std::vector<Square>& known) {
  constexpr std::size_t least_to_share = 256;
  constexpr std::size_t places = 1 << 13;
  const auto added = [&] {
    if constexpr (std::is_same_v<Square, Block>) {
      return tree_.add_leaf(square);
    } else {
      return tree_.add_node(square);
    }
  };
  bytes_ += sizeof square;
  if (tree_.leaves.size() < least_to_share) return added();
  if (recent_.empty()) recent_.resize(places);
  Recent& recent = recent_[(BitsHash{}(square) + height) % places];
  if (recent.height != height || std::memcmp(&known[recent.id], &square, sizeof square) != 0) {
    recent = {added(), static_cast<std::uint32_t>(height)};
  }
  return recent.id;
}

NodeId RowBuilder::node_for(std::size_t height, const Quad& children) {
  return id_for(children, height, tree_.nodes);
}

void RowBuilder::add(std::int64_t column, std::int64_t row, const Block& block) {
  if (!is_all_zero(block)) joiner_.place(0, column, row, id_for(block, 0, tree_.leaves), join());
}

Pattern RowBuilder::finish(const BigInt& x, const BigInt& y) && {
  if (tree_.leaves.size() == 1) return {};
  const auto root = joiner_.finish(0, join());
  tree_.root = root.id;
  tree_.level = block_level + static_cast<int>(root.height);
  const BigInt side = power_of_two(tree_.level);
  return PatternAccess::make(std::move(tree_), x + side * root.column, y + side * root.row);
}

void Canvas::reserve(std::size_t blocks) {
  tree_.leaves.reserve(blocks + 1);
  leaves_.reserve(blocks);
  ids_.reserve(blocks);
}

// The caller sets a cell in it.
Block& Canvas::block_at(Cell position) {
  if (last_.id == 0 || position != last_.position) {
    const auto [place, is_new] = ids_.try_emplace(position, tree_.leaves.size());
    last_ = {position, place->second};
    if (is_new) {
      tree_.leaves.emplace_back();
      leaves_.push_back(last_);
    }
  }
  return tree_.leaves[last_.id];
}

void Canvas::set_bits(std::int64_t x, std::int64_t y, std::uint64_t bits) {
  Cell position{x >> block_level, y >> block_level};
  for (auto skip = static_cast<int>(x & (block_side - 1)); bits != 0; skip = 0, ++position.x) {
    if (const auto piece = static_cast<std::uint16_t>(bits << skip); piece != 0) {
      block_at(position)[y & (block_side - 1)] |= piece;
    }
    bits >>= block_side - skip;
  }
}

void Canvas::add_aligned(Cell position, const Block& block) {
  if (is_all_zero(block)) return;
  Block& sum = block_at(position);
  Block both = sum;
  for (int y = 0; y < block_side; ++y) both[y] |= block[y];
  sum = both;
}

void Canvas::add(Cell corner, const Block& block) {
  const std::array<Block, 4> pieces =
      spread_over_four(block, {corner.x & (block_side - 1), corner.y & (block_side - 1)});
  for (int i = 0; i < 4; ++i) {
    add_aligned({(corner.x >> block_level) + i % 2, (corner.y >> block_level) + i / 2}, pieces[i]);
  }
}

void Canvas::add(Cell corner, const std::array<std::uint32_t, 32>& rows) {
  const auto left = static_cast<int>(corner.x & (block_side - 1));
  const auto top = static_cast<std::size_t>(corner.y & (block_side - 1));
  // The rows, placed in the three columns of three blocks that they may touch.
  std::array<std::array<std::uint16_t, std::size_t{3} * block_side>, 3> columns{};
  for (std::size_t y = 0; y < rows.size(); ++y) {
    const std::uint32_t beyond_first = rows[y] >> (block_side - left);
    columns[0][y + top] = static_cast<std::uint16_t>(rows[y] << left);
    columns[1][y + top] = static_cast<std::uint16_t>(beyond_first);
    columns[2][y + top] = static_cast<std::uint16_t>(beyond_first >> block_side);
  }
  for (std::int64_t down = 0; down < 3; ++down) {
    for (std::int64_t across = 0; across < 3; ++across) {
      Block piece;
      std::copy_n(&columns[across][down * block_side], block_side, piece.begin());
      add_aligned({(corner.x >> block_level) + across, (corner.y >> block_level) + down}, piece);
    }
  }
}

// The node of 2^height blocks a side that holds the leaves, which it sorts into quadrants.
NodeId Canvas::join(std::span<PlacedLeaf> leaves, int height) {
  if (leaves.empty()) return 0;
  if (height == 0) return leaves[0].id;
  const auto halves_of = [&](std::span<PlacedLeaf> all, std::int64_t Cell::*axis) {
    const auto middle = std::partition(all.begin(), all.end(), [&](const PlacedLeaf& leaf) {
      return (leaf.position.*axis >> (height - 1) & 1) == 0;
    });
    return std::array{std::span(all.begin(), middle), std::span(middle, all.end())};
  };
  Quad children{};
  std::size_t next = 0;
  for (const auto half : halves_of(leaves, &Cell::y)) {
    for (const auto quarter : halves_of(half, &Cell::x))
      children[next++] = join(quarter, height - 1);
  }
  return tree_.add_node(children);
}

Pattern Canvas::finish(const BigInt& x, const BigInt& y) {
  if (leaves_.empty()) return {};
  ids_ = {};
  CellBox box;
  for (const auto& [position, id] : leaves_) box = hull(box, {position.x, position.y, 1, 1});
  // Nodes line up with (0, 0), so the same cells make the same nodes however far the rest reaches.
  const auto reach = [&](Cell from) {
    return static_cast<std::uint64_t>(std::max(end_x(box) - from.x, end_y(box) - from.y) - 1);
  };
  const auto grain = static_cast<std::int64_t>(std::bit_ceil(reach({box.x, box.y})));
  const Cell origin{box.x & -grain, box.y & -grain};
  for (auto& [position, id] : leaves_) position = position - origin;
  const auto height = static_cast<int>(std::bit_width(reach(origin)));
  tree_.nodes.reserve(leaves_.size() / 2 + height + 1);
  tree_.root = join(leaves_, height);
  tree_.level = block_level + height;
  return PatternAccess::make(std::move(tree_), x + BigInt(origin.x) * block_side,
                             y + BigInt(origin.y) * block_side);
}

}  // namespace swarlife
