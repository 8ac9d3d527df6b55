#include "engine/quick/tile_pattern.hpp"

#include <algorithm>
#include <vector>

#include "pattern/builder.hpp"

namespace swarlife {

Pattern pattern_of_tiles(const TileGrid& tiles, bool one_further, const BigInt& x, const BigInt& y,
                         std::span<const Speck> specks) {
  const int placed_as = View{tiles.phase(), one_further}.placed_as();
  Canvas canvas;
  canvas.reserve(2 * (specks.size() + tiles.tiles().size()));
  for (const Speck& speck : specks) canvas.add(speck.corner, speck.block());
  const auto take = [&](const Tile* tile) {
    const Square square = tiles.cells(*tile, one_further);
    if (!square.empty()) canvas.add(tile->corner(placed_as), square.rows());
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
  return canvas.finish(x, y);
}

}  // namespace swarlife
