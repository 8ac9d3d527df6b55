#include "engine/planes/plane_grid.hpp"

#include <algorithm>
#include <bit>

#include "engine/engine.hpp"
#include "rule/joins.hpp"
#include "rule/topology.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// Three at least, so that the last cell to decay is seen to be free in both phases.
constexpr int spell_length = 4;

Cell position_in(int place, Cell centre) {
  return {centre.x + place % 3 - 1, centre.y + place / 3 - 1};
}

}  // namespace

std::size_t PlaneGrid::PositionHash::operator()(Cell position) const noexcept {
  return mix_bits(static_cast<std::uint64_t>(position.x) * 0x9e3779b97f4a7c15 + position.y);
}

PlaneGrid::PlaneGrid(const Grid& grid, int planes, std::uint64_t budget)
    : grid_(grid), planes_(planes), budget_(budget) {}

std::uint64_t PlaneGrid::bytes_per_tile(int planes) {
  constexpr std::uint64_t in_index_and_lists = 128;
  return sizeof(Tile) + planes * sizeof(Square) + in_index_and_lists;
}

const PlaneGrid::Tile* PlaneGrid::find(Cell position) const {
  const auto found = index_.find(position);
  return found == index_.end() ? nullptr : found->second;
}

bool PlaneGrid::is_in_frame(Cell position) const {
  const auto within = [](std::int64_t at, std::int64_t side) {
    return side == 0 || (at >= 0 && at * square_side < side + 2 * inset);
  };
  return within(position.x, grid_.width) && within(position.y, grid_.height);
}

PlaneGrid::Tile& PlaneGrid::unused_tile() {
  if (!unused_.empty()) {
    Tile& tile = *unused_.back();
    unused_.pop_back();
    return tile;
  }
  const std::size_t in_chunk = store_.size() % tiles_per_chunk;
  if (in_chunk == 0) {
    require_memory("the planes engine",
                   static_cast<double>(bytes() + tiles_per_chunk * bytes_per_tile(planes_)),
                   budget_);
    plane_store_.emplace_back(tiles_per_chunk * planes_);
  }
  store_.emplace_back().planes = &plane_store_.back()[in_chunk * planes_];
  return store_.back();
}

PlaneGrid::Tile& PlaneGrid::make(Cell position) {
  Tile& tile = unused_tile();
  tile.position = position;
  index_.emplace(position, &tile);
  for (int place = 0; place < tile_places; ++place) {
    const auto found = index_.find(position_in(place, position));
    tile.around[place] = found == index_.end() ? &nowhere_ : found->second;
    tile.around[place]->around[tile_places - 1 - place] = &tile;
  }
  const Cell corner{position.x * square_side - inset, position.y * square_side - inset};
  const std::uint32_t columns = lines_inside(corner.x, grid_.width, 0);
  const std::uint32_t rows = lines_inside(corner.y, grid_.height, 0);
  const auto [mask, is_new] = masks_.try_emplace({columns, rows});
  for (int y = 0; y < square_side && is_new; ++y) {
    mask->second.row(y) = (rows >> y & 1) != 0 ? columns : 0;
  }
  tile.on_grid = &mask->second;
  tile.is_on_rim =
      (lines_inside(corner.x, grid_.width, 1) & lines_inside(corner.y, grid_.height, 1)) != ~0U;
  if (tile.is_on_rim) rim_.push_back(&tile);
  return tile;
}

void PlaneGrid::wake(Tile& tile) {
  if (!tile.is_awake) awake_.push_back(&tile);
  tile.is_awake = tile.is_disturbed = true;
}

PlaneGrid::Tile& PlaneGrid::wake(Cell position) {
  const auto found = index_.find(position);
  Tile& tile = found != index_.end() ? *found->second : make(position);
  wake(tile);
  return tile;
}

void PlaneGrid::tell(Tile& tile, Places places) {
  for (unsigned left = places & ~tile.told; left != 0; left &= left - 1) {
    const int place = std::countr_zero(left);
    if (tile.around[place] != &nowhere_) {
      wake(static_cast<Tile&>(*tile.around[place]));
    } else if (const Cell position = position_in(place, tile.position); is_in_frame(position)) {
      wake(make(position));
    }
  }
  tile.told |= places;
}

void PlaneGrid::spread_disturbance() {
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
  for (std::size_t i = 0; i < awake_.size(); ++i) {
    disturb(static_cast<Tile&>(*awake_[i]), awake_[i]->disturbed);
  }
  if (spell_age_ >= spell_length) end_spell();
}

void PlaneGrid::end_spell() {
  spell_age_ = 0;
  const std::size_t unused_before = unused_.size();
  std::erase_if(awake_, [&](PlaneTile* each) {
    Tile& tile = static_cast<Tile&>(*each);
    tile.told = 0;
    tile.is_awake = std::exchange(tile.is_disturbed, false);
    if (!tile.is_awake) release_if_empty(tile);
    return !tile.is_awake;
  });
  if (unused_.size() > unused_before) {
    std::erase_if(rim_, [](const Tile* tile) { return !tile->is_on_rim; });
  }
}

void PlaneGrid::release_if_empty(Tile& tile) {
  const auto is_empty = [](const Square& square) { return square.empty(); };
  if (!std::all_of(tile.alive.begin(), tile.alive.end(), is_empty) ||
      !std::all_of(tile.planes, tile.planes + planes_, is_empty)) {
    return;
  }
  unused_.push_back(&tile);
  index_.erase(tile.position);
  for (int place = 0; place < tile_places; ++place) {
    tile.around[place]->around[tile_places - 1 - place] = &nowhere_;
  }
  tile.is_on_rim = false;
}

std::vector<const PlaneGrid::Tile*> PlaneGrid::tiles_in_order() const {
  std::vector<const Tile*> tiles;
  tiles.reserve(index_.size());
  for (const auto& [position, tile] : index_) tiles.push_back(tile);
  std::sort(tiles.begin(), tiles.end(), [](const Tile* a, const Tile* b) {
    return std::pair(a->position.y, a->position.x) < std::pair(b->position.y, b->position.x);
  });
  return tiles;
}

}  // namespace swarlife
