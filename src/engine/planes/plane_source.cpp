#include "engine/planes/plane_source.hpp"

#include <algorithm>
#include <utility>

namespace swarlife {
namespace {

class PlaneSource final : public StateSource {
 public:
  /// The tiles come row by row. `box` is the frame, in their coordinates.
  PlaneSource(std::vector<const PlaneGrid::Tile*> tiles, const PlaneCoding& coding, int phase,
              const CellBox& box)
      : StateSource(box.width, box.height),
        tiles_(std::move(tiles)),
        coding_(coding),
        phase_(phase),
        origin_{box.x, box.y} {}

  void read_blocks(const CellBox& window, const StateVisit& visit) const override {
    const auto starts_above = [this](std::int64_t y) {
      return [this, y](const PlaneGrid::Tile* tile) { return corner_of(*tile).y < y; };
    };
    auto first = std::partition_point(tiles_.begin(), tiles_.end(),
                                      starts_above(window.y - square_side + 1));
    while (first != tiles_.end() && corner_of(**first).y < end_y(window)) {
      const auto end =
          std::find_if_not(first, tiles_.end(), starts_above(corner_of(**first).y + 1));
      for (const int top : {0, block_side}) {
        for (auto tile = first; tile != end; ++tile) read_half(**tile, top, window, visit);
      }
      first = end;
    }
  }

 private:
  [[nodiscard]] Cell corner_of(const PlaneGrid::Tile& tile) const {
    return {tile.position.x * square_side - origin_.x, tile.position.y * square_side - origin_.y};
  }

  void read_half(const PlaneGrid::Tile& tile, int top, const CellBox& window,
                 const StateVisit& visit) const {
    const Cell corner{corner_of(tile).x, corner_of(tile).y + top};
    if (!overlap(window, {corner.x, corner.y, square_side, block_side})) return;
    std::array<RowOfStates, block_side> rows{};
    for (int y = 0; y < block_side; ++y) rows[y] = coding_.states(tile, phase_, top + y);
    for (const int left : {0, block_side}) {
      StateBlock block{};
      bool is_occupied = false;
      for (int bit = 0; bit < coding_.layers(); ++bit) {
        Block cells{};
        for (int y = 0; y < block_side; ++y) cells[y] = rows[y][bit] >> left;
        if (is_all_zero(cells)) continue;
        add_bit(block, bit, cells);
        is_occupied = true;
      }
      if (is_occupied && overlap(window, {corner.x + left, corner.y, block_side, block_side})) {
        visit({corner.x + left, corner.y}, block);
      }
    }
  }

  std::vector<const PlaneGrid::Tile*> tiles_;
  const PlaneCoding& coding_;
  int phase_;
  Cell origin_;
};

}  // namespace

PlacedStates states_of_tiles(const PlaneGrid& tiles, const PlaneCoding& coding, int phase,
                             const BigInt& x, const BigInt& y) {
  std::vector<const PlaneGrid::Tile*> sorted = tiles.tiles_in_order();
  CellBox box;
  for (const PlaneGrid::Tile* tile : sorted) {
    box = hull(box, {tile->position.x * square_side, tile->position.y * square_side, square_side,
                     square_side});
  }
  return {std::make_shared<PlaneSource>(std::move(sorted), coding, phase, box), x + box.x,
          y + box.y};
}

}  // namespace swarlife
