#include "engine/quick/tile_source.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "pattern/access.hpp"
#include "pattern/regridder.hpp"
#include "support/moves.hpp"

namespace swarlife {
namespace {

class TileSource final : public CellSource {
 public:
  /// `box` is the frame, in the coordinates of the tiles.
  TileSource(const TileGrid& tiles, View view, std::vector<Speck> specks, const CellBox& box)
      : CellSource(box.width, box.height),
        tiles_(tiles),
        view_(view),
        origin_{box.x, box.y},
        specks_(std::move(specks)),
        sorted_(tiles.tiles().in_order()) {
    std::ranges::sort(specks_, {}, [](const Speck& speck) { return speck.corner.y; });
  }

  [[nodiscard]] double blocks() const override {
    return static_cast<double>(3 * sorted_.size() + specks_.size());
  }

  void read_blocks(const CellBox& window, const BlockVisit& visit) const override {
    Regridder<Block> regridder([&](Cell corner, const Block& block) {
      const Block inside = part_within(frame(), corner, block);
      if (!is_all_zero(inside) && overlap(window, {corner.x, corner.y, block_side, block_side})) {
        visit(corner, inside);
      }
    });
    auto speck = std::ranges::partition_point(
        specks_, [&](const Speck& each) { return corner_of(each).y < window.y - square_side; });
    const auto add_specks_above = [&](std::int64_t y) {
      for (; speck != specks_.end() && corner_of(*speck).y < y; ++speck) {
        regridder.add(corner_of(*speck), speck->block());
      }
    };
    const std::int64_t first = floor_div(origin_.y + window.y - 2 * square_side, tile_side);
    const std::int64_t last =
        floor_div(origin_.y + end_y(window) + block_side + tile_border, tile_side);
    for_each_row_of_tiles(sorted_, first, last, [&](const auto& row) {
      for (const int top : {0, block_side}) {
        add_specks_above(corner_of(*row[0]).y + top);
        for (const Tile* tile : row) add_half(regridder, *tile, top);
      }
    });
    add_specks_above(end_y(window) + block_side);
    regridder.finish();
  }

 private:
  [[nodiscard]] Cell corner_of(const Tile& tile) const {
    return tile.corner(view_.placed_as()) - origin_;
  }

  [[nodiscard]] Cell corner_of(const Speck& speck) const { return speck.corner - origin_; }

  void add_half(Regridder<Block>& regridder, const Tile& tile, int top) const {
    const Square square = tiles_.cells(tile, view_.one_further);
    const Cell corner = corner_of(tile);
    for (const int left : {0, block_side}) {
      Block block{};
      for (int y = 0; y < block_side; ++y) block[y] = square.row(top + y) >> left;
      if (!is_all_zero(block)) regridder.add({corner.x + left, corner.y + top}, block);
    }
  }

  const TileGrid& tiles_;
  View view_;
  Cell origin_;
  std::vector<Speck> specks_;
  std::vector<const Tile*> sorted_;
};

}  // namespace

Pattern view_of_tiles(const TileGrid& tiles, bool one_further, const Grid& grid, const BigInt& x,
                      const BigInt& y, std::vector<Speck> specks) {
  const View view{tiles.phase(), one_further};
  CellBox box;
  for (const Tile* tile : tiles.tiles()) {
    const Cell corner = tile->corner(view.placed_as());
    box = hull(box, {corner.x, corner.y, square_side, square_side});
  }
  for (const auto& [corner, cells] : specks) box = hull(box, {corner.x, corner.y, 8, 8});
  // Along a bounded axis the grid starts at the tiles' 0.
  if (grid.width > 0) box = intersection(box, {0, box.y, grid.width, box.height});
  if (grid.height > 0) box = intersection(box, {box.x, 0, box.width, grid.height});
  if (is_empty(box)) return {};
  return PatternAccess::make(std::make_unique<TileSource>(tiles, view, std::move(specks), box),
                             x + box.x, y + box.y);
}

}  // namespace swarlife
