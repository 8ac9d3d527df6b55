#include "viewer/snapshot.hpp"

#include <algorithm>

#include "support/numbers.hpp"

namespace swarlife::viewer {
namespace {

std::uint8_t bits_for(Region::State state) {
  if (state == Region::State::active) return 3 << 6;
  return state == Region::State::stable ? 2 << 6 : 1 << 6;
}

}  // namespace

Snapshot::Snapshot(const Moment& shown)
    : moment(shown),
      population(shown.pattern.population()),
      bounding_box(shown.pattern.bounding_box()),
      extent(shown.rule.has_marks() ? shown.pattern.occupied().bounding_box() : bounding_box),
      rasteriser(shown.pattern) {}

Snapshot::Snapshot(const Moment& shown, const Universe& universe) : Snapshot(shown) {
  if (!extent) return;
  constexpr int margin = 1024;
  for (const Region& region : universe.regions(grown(*extent, margin))) {
    const Box box = translated(region.box, -extent->x, -extent->y);
    if (!is_small(box.x) || !is_small(box.y)) continue;
    const Cell first{box.x.get_si(), box.y.get_si()};
    const Cell last{first.x + box.width.get_si() - 1, first.y + box.height.get_si() - 1};
    tiles_.push_back({first, last, bits_for(region.state)});
    tallest_tile_ = std::max(tallest_tile_, box.height.get_si());
  }
  std::sort(tiles_.begin(), tiles_.end(),
            [](const Tile& a, const Tile& b) { return a.first.y < b.first.y; });
}

Raster Snapshot::draw(const Viewport& viewport) const {
  Raster raster = rasteriser.draw(viewport);
  if (!extent || tiles_.empty()) return raster;
  const BigInt left = extent->x - (viewport.x << viewport.shift);
  const BigInt top = extent->y - (viewport.y << viewport.shift);
  if (!is_small(left) || !is_small(top)) return raster;
  const Cell origin{left.get_si(), top.get_si()};
  const int shift = std::min(viewport.shift, 63);
  const auto column_of = [&](std::int64_t x) { return (origin.x + x) >> shift; };
  const auto row_of = [&](std::int64_t y) { return (origin.y + y) >> shift; };
  auto tile = std::partition_point(tiles_.begin(), tiles_.end(), [&](const Tile& candidate) {
    return row_of(candidate.first.y + tallest_tile_) < 0;
  });
  for (; tile != tiles_.end() && row_of(tile->first.y) < raster.height; ++tile) {
    const std::int64_t right = std::min<std::int64_t>(column_of(tile->last.x) + 1, raster.width);
    const std::int64_t bottom = std::min<std::int64_t>(row_of(tile->last.y) + 1, raster.height);
    for (auto y = std::max<std::int64_t>(row_of(tile->first.y), 0); y < bottom; ++y) {
      for (auto x = std::max<std::int64_t>(column_of(tile->first.x), 0); x < right; ++x) {
        std::uint8_t& pixel = raster.at(x, y);
        pixel = std::max<std::uint8_t>(pixel, tile->state | (pixel & full_shade));
      }
    }
  }
  return raster;
}

}  // namespace swarlife::viewer
