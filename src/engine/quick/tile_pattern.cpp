#include "engine/quick/tile_pattern.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "pattern/access.hpp"
#include "pattern/regridder.hpp"

namespace swarlife {
namespace {

/// Some of the cells of a block. The position counts blocks.
struct BlockPiece {
  Cell position;
  Block cells;
};

void cut_into_pieces(const Speck& speck, std::vector<BlockPiece>& pieces) {
  const Cell first{speck.corner.x >> block_level, speck.corner.y >> block_level};
  const std::array<Block, 4> blocks = spread_over_four(
      speck.block(), {speck.corner.x & (block_side - 1), speck.corner.y & (block_side - 1)});
  for (int i = 0; i < 4; ++i) {
    if (blocks[i] != Block{}) pieces.push_back({{first.x + i % 2, first.y + i / 2}, blocks[i]});
  }
}

void cut_into_pieces(const Square& square, Cell corner, std::vector<BlockPiece>& pieces) {
  const auto inset_x = static_cast<int>(floor_mod(corner.x, block_side));
  const auto inset_y = static_cast<int>(floor_mod(corner.y, block_side));
  // The square's rows, placed in the 3x3 blocks that it may touch.
  std::array<std::array<std::uint64_t, block_side>, 3> bands{};
  std::array<std::uint64_t, 3> used{};
  for (int y = 0; y < square_side; ++y) {
    const unsigned at = y + inset_y;
    used[at / block_side] |= bands[at / block_side][at % block_side] = std::uint64_t{square.row(y)}
                                                                       << inset_x;
  }
  for (int down = 0; down < 3; ++down) {
    for (int across = 0; across < 3; ++across) {
      const int shift = across * block_side;
      if (static_cast<std::uint16_t>(used[down] >> shift) == 0) continue;
      BlockPiece& piece = pieces.emplace_back();
      piece.position = {(corner.x >> block_level) + across, (corner.y >> block_level) + down};
      for (int y = 0; y < block_side; ++y) {
        piece.cells[y] = static_cast<std::uint16_t>(bands[down][y] >> shift);
      }
    }
  }
}

/// The node of 2^height blocks a side that holds the pieces, which it reorders.
NodeId join_pieces(Tree& tree, std::span<BlockPiece> pieces, int height) {
  if (pieces.empty()) return 0;
  if (height == 0) {
    Block block{};
    for (const BlockPiece& piece : pieces) {
      for (int y = 0; y < block_side; ++y) block[y] |= piece.cells[y];
    }
    return tree.add_leaf(block);
  }
  const auto halves_of = [&](std::span<BlockPiece> all, std::int64_t Cell::*axis) {
    const auto middle = std::partition(all.begin(), all.end(), [&](const BlockPiece& piece) {
      return (piece.position.*axis >> (height - 1) & 1) == 0;
    });
    return std::array{std::span(all.begin(), middle), std::span(middle, all.end())};
  };
  Quad children{};
  std::size_t next = 0;
  for (const auto half : halves_of(pieces, &Cell::y)) {
    for (const auto quarter : halves_of(half, &Cell::x)) {
      children[next++] = join_pieces(tree, quarter, height - 1);
    }
  }
  return tree.add_node(children);
}

}  // namespace

Pattern pattern_of_tiles(const TileGrid& tiles, bool one_further, const BigInt& x, const BigInt& y,
                         std::span<const Speck> specks) {
  std::vector<BlockPiece> pieces;
  pieces.reserve(2 * (specks.size() + tiles.tiles().size()));
  for (const Speck& speck : specks) cut_into_pieces(speck, pieces);
  const int placed_as = View{tiles.phase(), one_further}.placed_as();
  for (const Tile* tile : tiles.tiles()) {
    const Square square = tiles.cells(*tile, one_further);
    if (!square.empty()) cut_into_pieces(square, tile->corner(placed_as), pieces);
  }
  if (pieces.empty()) return {};
  CellBox box;
  for (const BlockPiece& piece : pieces)
    box = hull(box, {piece.position.x, piece.position.y, 1, 1});
  // Nodes line up with (0, 0), so the same cells make the same nodes however far the rest reaches.
  const auto grain = static_cast<std::int64_t>(
      std::bit_ceil(static_cast<std::uint64_t>(std::max(box.width, box.height) - 1)));
  const Cell origin{box.x & -grain, box.y & -grain};
  for (BlockPiece& piece : pieces) {
    piece.position = {piece.position.x - origin.x, piece.position.y - origin.y};
  }
  const auto height = static_cast<int>(std::bit_width(
      static_cast<std::uint64_t>(std::max(end_x(box) - origin.x, end_y(box) - origin.y) - 1)));
  Tree tree;
  const auto likely_leaves = static_cast<std::size_t>(
      std::min(static_cast<double>(pieces.size()),
               static_cast<double>(box.width) * static_cast<double>(box.height)));
  tree.leaves.reserve(likely_leaves + 1);
  tree.nodes.reserve(likely_leaves / 2 + height + 1);
  tree.level = block_level + height;
  tree.root = join_pieces(tree, pieces, height);
  return PatternAccess::make(std::move(tree), x + origin.x * block_side, y + origin.y * block_side);
}

}  // namespace swarlife
