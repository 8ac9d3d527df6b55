#include "engine/quick/tally.hpp"

#include <bit>

namespace swarlife {
namespace {

constexpr std::array all_views{View{0, false}, View{0, true}, View{1, false}, View{1, true}};

}  // namespace

Square cells_in_view(const Kernel& kernel, const Tile& tile, View view, int parity) {
  if (!view.one_further) return tile.phases[view.phase];
  Square next;
  kernel.preview_tile(tile, view.phase, parity, next);
  return next;
}

void Extent::add(Cell corner, SquareCount count) {
  if (count.population == 0) return;
  population += count.population;
  box = hull(box, {corner.x + count.left, corner.y + count.top, count.right - count.left + 1,
                   count.bottom - count.top + 1});
}

Tally::Tally(const Kernel& kernel, const TileMap& tiles, int parity)
    : kernel_(kernel), tiles_(tiles), parity_(parity) {
  for (Tile* tile : tiles) {
    if (tile->is_asleep()) add_sleeper(*tile);
  }
}

SquareCount Tally::count(const Tile& tile, View view) const {
  const Square cells = cells_in_view(kernel_, tile, view, parity_);
  const std::uint32_t columns = cells.used_columns();
  if (columns == 0) return {};
  int top = 0;
  while (cells.row(top) == 0) ++top;
  int bottom = square_side - 1;
  while (cells.row(bottom) == 0) --bottom;
  const auto words = std::bit_cast<std::array<std::uint64_t, square_side / 2>>(cells.words);
  return {static_cast<std::uint16_t>(kernel_.count_bits(words)),
          static_cast<std::uint8_t>(std::countr_zero(columns)), static_cast<std::uint8_t>(top),
          static_cast<std::uint8_t>(std::bit_width(columns) - 1),
          static_cast<std::uint8_t>(bottom)};
}

void Tally::add_to_totals(const Tile& tile) {
  for (const View view : all_views) {
    sleepers_[view.index()].add(tile.corner(view.placed_as()), tile.tallied_counts[view.index()]);
  }
}

void Tally::add_sleeper(Tile& tile) {
  for (const View view : all_views) tile.tallied_counts[view.index()] = count(tile, view);
  tile.is_tallied = true;
  add_to_totals(tile);
}

void Tally::remove_sleeper(Tile& tile) {
  if (!tile.is_tallied) return;
  tile.is_tallied = false;
  for (const View view : all_views) {
    Extent own;
    own.add(tile.corner(view.placed_as()), tile.tallied_counts[view.index()]);
    if (own.population == 0) continue;
    Extent& total = sleepers_[view.index()];
    total.population -= own.population;
    box_may_shrink_ = box_may_shrink_ || !contains(grown(total.box, -1), own.box);
  }
}

Extent Tally::measure(View view, std::span<Tile* const> others) {
  for (Tile* tile : others) remove_sleeper(*tile);
  if (box_may_shrink_) {
    box_may_shrink_ = false;
    sleepers_ = {};
    for (const Tile* tile : tiles_) {
      if (tile->is_tallied) add_to_totals(*tile);
    }
  }
  Extent total = sleepers_[view.index()];
  for (const Tile* tile : others) total.add(tile->corner(view.placed_as()), count(*tile, view));
  return total;
}

}  // namespace swarlife
