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

template <class Take>
void cut_into_pieces(const Speck& speck, Take& take) {
  const Cell first{speck.corner.x >> block_level, speck.corner.y >> block_level};
  const std::array<Block, 4> blocks = spread_over_four(
      speck.block(), {speck.corner.x & (block_side - 1), speck.corner.y & (block_side - 1)});
  for (int i = 0; i < 4; ++i) {
    if (blocks[i] != Block{}) take({{first.x + i % 2, first.y + i / 2}, blocks[i]});
  }
}

template <class Take>
void cut_into_pieces(const Square& square, Cell corner, Take& take) {
  const auto inset_x = static_cast<int>(floor_mod(corner.x, block_side));
  const auto inset_y = static_cast<int>(floor_mod(corner.y, block_side));
  std::array<std::uint32_t, square_side> rows;
  for (int y = 0; y < square_side; ++y) rows[y] = square.row(y);
  // The square's rows, placed in the three columns of three blocks that it may touch.
  std::array<std::array<std::uint16_t, 3 * block_side>, 3> columns{};
  for (int y = 0; y < square_side; ++y) {
    const std::uint32_t beyond_first = rows[y] >> (block_side - inset_x);
    columns[0][y + inset_y] = static_cast<std::uint16_t>(rows[y] << inset_x);
    columns[1][y + inset_y] = static_cast<std::uint16_t>(beyond_first);
    columns[2][y + inset_y] = static_cast<std::uint16_t>(beyond_first >> block_side);
  }
  for (int down = 0; down < 3; ++down) {
    for (int across = 0; across < 3; ++across) {
      BlockPiece piece{{(corner.x >> block_level) + across, (corner.y >> block_level) + down}, {}};
      std::copy_n(&columns[across][down * block_side], block_side, piece.cells.begin());
      if (!is_all_zero(piece.cells)) take(piece);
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

/// The root for the blocks of a box. Nodes line up with (0, 0), so the same cells make the same
/// nodes however far the rest reaches.
struct BlockRoot {
  Cell origin;
  int height;

  explicit BlockRoot(const CellBox& box) {
    const auto grain = static_cast<std::int64_t>(
        std::bit_ceil(static_cast<std::uint64_t>(std::max(box.width, box.height) - 1)));
    origin = {box.x & -grain, box.y & -grain};
    height = static_cast<int>(std::bit_width(
        static_cast<std::uint64_t>(std::max(end_x(box) - origin.x, end_y(box) - origin.y) - 1)));
  }

  [[nodiscard]] Pattern pattern_of(Tree tree, const BigInt& x, const BigInt& y) const {
    tree.level = block_level + height;
    return PatternAccess::make(std::move(tree), x + origin.x * block_side,
                               y + origin.y * block_side);
  }
};

/// For pieces that lie anywhere: they are listed, and then sorted into quadrants.
class ScatteredPieces {
 public:
  explicit ScatteredPieces(std::size_t likely) { pieces_.reserve(likely); }

  void operator()(const BlockPiece& piece) { pieces_.push_back(piece); }

  Pattern pattern_at(const BigInt& x, const BigInt& y) && {
    if (pieces_.empty()) return {};
    CellBox box;
    for (const BlockPiece& piece : pieces_) {
      box = hull(box, {piece.position.x, piece.position.y, 1, 1});
    }
    const BlockRoot root(box);
    for (BlockPiece& piece : pieces_) {
      piece.position = {piece.position.x - root.origin.x, piece.position.y - root.origin.y};
    }
    Tree tree;
    tree.leaves.reserve(pieces_.size() + 1);
    tree.nodes.reserve(pieces_.size() / 2 + root.height + 1);
    tree.root = join_pieces(tree, pieces_, root.height);
    return root.pattern_of(std::move(tree), x, y);
  }

 private:
  std::vector<BlockPiece> pieces_;
};

/// For pieces that crowd a box: each goes straight to its leaf, which a table has for every block.
class CrowdedPieces {
 public:
  CrowdedPieces(const CellBox& box, std::size_t likely)
      : box_(box), leaf_at_(static_cast<std::size_t>(box.width * box.height)) {
    tree_.leaves.reserve(std::min(likely, leaf_at_.size()) + 1);
  }

  void operator()(const BlockPiece& piece) {
    NodeId& id = leaf_at(piece.position);
    if (id == 0) {
      id = tree_.add_leaf(piece.cells);
      used_ = hull(used_, {piece.position.x, piece.position.y, 1, 1});
      return;
    }
    Block joined = tree_.leaves[id];
    for (int y = 0; y < block_side; ++y) joined[y] |= piece.cells[y];
    tree_.leaves[id] = joined;
  }

  Pattern pattern_at(const BigInt& x, const BigInt& y) && {
    if (is_empty(used_)) return {};
    const BlockRoot root(used_);
    tree_.nodes.reserve(tree_.leaves.size() / 2 + root.height + 1);
    tree_.root = node_at(root.origin, root.height);
    return root.pattern_of(std::move(tree_), x, y);
  }

 private:
  NodeId& leaf_at(Cell block) {
    return leaf_at_[(block.y - box_.y) * box_.width + block.x - box_.x];
  }

  NodeId node_at(Cell corner, int height) {
    const std::int64_t side = std::int64_t{1} << height;
    if (!overlap(used_, {corner.x, corner.y, side, side})) return 0;
    if (height == 0) return leaf_at(corner);
    Quad children{};
    for (int i = 0; i < 4; ++i) {
      children[i] = node_at({corner.x + i % 2 * side / 2, corner.y + i / 2 * side / 2}, height - 1);
    }
    return tree_.add_node(children);
  }

  CellBox box_;
  CellBox used_;
  std::vector<NodeId> leaf_at_;
  Tree tree_;
};

}  // namespace

Pattern pattern_of_tiles(const TileGrid& tiles, bool one_further, const BigInt& x, const BigInt& y,
                         std::span<const Speck> specks) {
  const int placed_as = View{tiles.phase(), one_further}.placed_as();
  const auto gather = [&](auto pieces) {
    for (const Speck& speck : specks) cut_into_pieces(speck, pieces);
    const auto take = [&](const Tile* tile) {
      const Square square = tiles.cells(*tile, one_further);
      if (!square.empty()) cut_into_pieces(square, tile->corner(placed_as), pieces);
    };
    // Beyond the cache it pays to take neighbours together, here and in every walk of the tree.
    if (tiles.tiles().is_small()) {
      std::for_each(tiles.tiles().begin(), tiles.tiles().end(), take);
    } else {
      constexpr std::size_t ahead = 8;
      const std::vector<const Tile*> sorted = tiles.tiles().in_order();
      for (std::size_t i = 0; i < sorted.size(); ++i) {
        if (i + ahead < sorted.size()) sorted[i + ahead]->prefetch(tiles.phase());
        take(sorted[i]);
      }
    }
    return std::move(pieces).pattern_at(x, y);
  };
  CellBox box;
  const auto reach = [&](Cell corner) {
    box = hull(box, {corner.x >> block_level, corner.y >> block_level, 3, 3});
  };
  for (const Speck& speck : specks) reach(speck.corner);
  for (const Tile* tile : tiles.tiles()) reach(tile->corner(placed_as));
  // A tile covers about three blocks. The table may take twice as many bytes as they would.
  constexpr double most_blocks_for_each = 48;
  const std::size_t count = specks.size() + tiles.tiles().size();
  const bool is_crowded = static_cast<double>(box.width) * static_cast<double>(box.height) <=
                          most_blocks_for_each * static_cast<double>(count);
  return is_crowded ? gather(CrowdedPieces(box, 4 * count)) : gather(ScatteredPieces(2 * count));
}

}  // namespace swarlife
