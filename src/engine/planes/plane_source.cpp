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
    const std::int64_t first = floor_div(origin_.y + window.y, square_side);
    const std::int64_t last = floor_div(origin_.y + end_y(window) - 1, square_side);
    for_each_row_of_tiles(tiles_, first, last, [&](const auto& row) {
      for (const int top : {0, block_side}) {
        for (const PlaneGrid::Tile* tile : row) read_half(*tile, top, window, visit);
      }
    });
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
  std::vector<const PlaneGrid::Tile*> sorted = tiles.tiles().in_order();
  CellBox box;
  for (const PlaneGrid::Tile* tile : sorted) {
    box = hull(box, {tile->position.x * square_side, tile->position.y * square_side, square_side,
                     square_side});
  }
  return {std::make_shared<PlaneSource>(std::move(sorted), coding, phase, box), x + box.x,
          y + box.y};
}

}  // namespace swarlife
