#include "pattern/bands.hpp"

#include <vector>

#include "pattern/access.hpp"
#include "pattern/regridder.hpp"
#include "pattern/reshape.hpp"
#include "pattern/row_walk.hpp"

namespace swarlife {
namespace {

using BandVisit = std::function<void(std::int64_t, std::span<const BandBlock>)>;

/// `offset` is that of the root.
void for_each_band_of(const Tree& tree, Cell offset, const BandVisit& visit) {
  std::vector<BandBlock> blocks;
  walk_rows(
      tree.root, tree.level - block_level, all_rows, [&](NodeId id) { return tree.nodes[id]; },
      [&](std::int64_t row, std::span<const RowSquare> leaves) {
        blocks.clear();
        for (const RowSquare& leaf : leaves) {
          blocks.push_back({offset.x + leaf.column * block_side, &tree.leaves[leaf.id]});
        }
        visit(offset.y + row * block_side, blocks);
      });
}

/// `offset` is that of the source's frame.
void for_each_band_of(const CellSource& source, Cell offset, const BandVisit& visit) {
  std::int64_t top = 0;
  std::vector<Block> cells;
  std::vector<BandBlock> blocks;
  const auto finish_band = [&] {
    for (std::size_t i = 0; i < blocks.size(); ++i) blocks[i].cells = &cells[i];
    if (!blocks.empty()) visit(offset.y + top, blocks);
    cells.clear();
    blocks.clear();
  };
  source.read_blocks(source.count().box, [&](Cell corner, const Block& block) {
    if (corner.y != top) finish_band();
    top = corner.y;
    cells.push_back(block);
    blocks.push_back({offset.x + corner.x, nullptr});
  });
  finish_band();
}

}  // namespace

void for_each_band(const Pattern& pattern, const Box& box, const BandVisit& visit) {
  constexpr int deepest = 60;
  if (const CellSource* source = PatternAccess::source(pattern)) {
    const Box frame = translated(PatternAccess::frame(pattern), -box.x, -box.y);
    return for_each_band_of(*source, {frame.x.get_si(), frame.y.get_si()}, visit);
  }
  const PlacedTree placed = PatternAccess::tree(pattern);
  if (placed.tree->root == 0) return;
  const BigInt x = placed.x - box.x;
  const BigInt y = placed.y - box.y;
  if (placed.tree->level <= deepest)
    return for_each_band_of(*placed.tree, {x.get_si(), y.get_si()}, visit);
  for_each_band_of(square_of(*placed.tree, -x, -y, deepest), {}, visit);
}

void for_each_aligned_block(const Pattern& pattern, const BigInt& x, const BigInt& y,
                            const BlockVisit& visit) {
  Regridder<Block> regridder(visit);
  for_each_band(pattern, {x, y, 0, 0}, [&](std::int64_t top, std::span<const BandBlock> blocks) {
    for (const BandBlock& block : blocks) regridder.add({block.x, top}, *block.cells);
  });
  regridder.finish();
}

}  // namespace swarlife
