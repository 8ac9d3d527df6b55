#include "engine/hash/flat_grid.hpp"

#include <algorithm>
#include <utility>

#include "pattern/row_joiner.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

Cell neighbour_of(Cell position, std::size_t side, std::size_t way) {
  const std::int64_t sign = side == 0 ? 1 : -1;
  return {position.x + (way == 1 ? 0 : sign), position.y + (way == 0 ? 0 : sign)};
}

/// Until `visit` returns false.
bool for_each_tile(const Store& store, NodeId id, int height, Cell first, const auto& visit) {
  if (id == 0) return true;
  if (height == 0) return visit(first, id);
  const std::int64_t half = std::int64_t{1} << (height - 1);
  const Quad children = store.nodes[id].key;
  for (int i = 0; i < 4; ++i) {
    const Cell corner{first.x + i % 2 * half, first.y + i / 2 * half};
    if (!for_each_tile(store, children[i], height - 1, corner, visit)) return false;
  }
  return true;
}

}  // namespace

FlatGrid::FlatGrid(Store& store, const PlacedNode& root, const Anchor& anchor, int level,
                   double ticks)
    : tile_level_(level - 1),
      last_step_(2 * static_cast<std::int64_t>(std::min(std::ldexp(ticks, -tile_level_), 0x1p35))) {
  const PlacedNode top = root.level >= level ? root : padded(store, root, level + 2, anchor);
  // The squares that the tiles are joined into will lie on the anchor's grids.
  const auto place = [&](const BigInt& corner, const BigInt& line, BigInt& origin) {
    constexpr std::int64_t span = std::int64_t{1} << greatest_height;
    const auto shift = static_cast<unsigned>(tile_level_);
    const std::int64_t position = span + floor_mod((corner - line) >> shift, span);
    origin = corner - (BigInt(position) << shift);
    return position;
  };
  const Cell first{place(top.x, anchor.x, origin_.x), place(top.y, anchor.y, origin_.y)};
  for_each_tile(store, top.id, top.level - tile_level_, first, [&](Cell position, NodeId tile) {
    const Index site = changed_.emplace_back(add_site(position));
    sites_[site].tiles[0] = tile;
    return true;
  });
  changes_ = changed_.size();
  start_step();
}

FlatGrid::Index FlatGrid::add_site(Cell position) {
  const auto site = static_cast<Index>(sites_.size());
  sites_.emplace_back();
  positions_.push_back(position);
  is_listed_.push_back(0);
  index_.emplace(position, site);
  for (const std::size_t side : {0, 1}) {
    for (const std::size_t way : {0, 1, 2}) {
      const auto neighbour = index_.find(neighbour_of(position, side, way));
      if (neighbour == index_.end()) continue;
      sites_[site].links[side][way] = neighbour->second;
      sites_[neighbour->second].links[1 - side][way] = site;
    }
  }
  return site;
}

[[gnu::noinline]] void FlatGrid::add_neighbours(Index site, std::size_t side) {
  for (const std::size_t way : {0, 1, 2}) {
    if (sites_[site].links[side][way] == 0) add_site(neighbour_of(positions_[site], side, way));
  }
}

// A tile is read by the sites on the side from which it was made.
void FlatGrid::start_step() {
  const auto side = static_cast<std::size_t>(steps_ & 1);
  if (due_.size() <= 4 * changes_) [[unlikely]] {
    due_.resize(6 * changes_ + 1);
    changed_.resize(due_.size());
  }
  Index* due = due_.data();
  for (const Index site : std::span(changed_.data(), changes_)) {
    if (std::ranges::min(sites_[site].links[side]) == 0) [[unlikely]] {
      add_neighbours(site, side);
    }
    const auto [across, down, diagonal] = sites_[site].links[side];
    std::uint8_t* const is_listed = is_listed_.data();
    const auto list = [&](Index reader) {
      *due = reader;
      due += 1 - std::exchange(is_listed[reader], 1);
    };
    list(site);
    list(across);
    list(down);
    list(diagonal);
  }
  due_end_ = static_cast<std::size_t>(due - due_.data());
  due_next_ = changes_ = 0;
  steps_ = due_end_ != 0 ? steps_ + 1 : last_step_;
}

std::optional<PlacedNode> FlatGrid::joined(Store& store) const {
  const auto set = static_cast<std::size_t>(steps_ & 1);
  std::vector<std::pair<Cell, NodeId>> tiles;
  for (std::size_t site = 1; site < sites_.size(); ++site) {
    if (const NodeId tile = sites_[site].tiles[set]; tile != 0)
      tiles.emplace_back(positions_[site], tile);
  }
  if (tiles.empty()) return PlacedNode{};
  std::ranges::sort(tiles, {}, [](const auto& at) { return std::pair(at.first.y, at.first.x); });
  RowJoiner<NodeId> joiner;
  const auto join = [&](std::size_t /*height*/, const Quad& parts) { return store.join(parts); };
  try {
    for (const auto& [position, tile] : tiles) joiner.place(0, position.x, position.y, tile, join);
    const auto root = joiner.finish(1, join);
    const auto points = [&](std::int64_t squares) {
      const BigInt half_tiles = (squares << (root.height + 1)) + (steps_ & 1);
      return half_tiles << static_cast<unsigned>(tile_level_ - 1);
    };
    return PlacedNode{root.id, tile_level_ + static_cast<int>(root.height),
                      origin_.x + points(root.column), origin_.y + points(root.row)};
  } catch (const MemoryError&) {
    return std::nullopt;
  }
}

std::size_t count_tiles(const Store& store, NodeId root, int height, std::size_t most) {
  std::size_t count = 0;
  for_each_tile(store, root, height, {}, [&](Cell, NodeId) { return ++count <= most; });
  return count;
}

}  // namespace swarlife
