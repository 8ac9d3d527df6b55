#include "engine/ships/ship_totals.hpp"

#include "pattern/cell_hash.hpp"

namespace swarlife::inline flight {
namespace {

int group_of(const Ship& ship) { return ship.kind * ship_period + static_cast<int>(ship.time & 3); }

Ship member_of(int group, Cell place) {
  return {static_cast<ShipKind>(group / ship_period), place, group % ship_period};
}

}  // namespace

std::array<LaneIndex::Entry, 4> ShipTotals::places_of(const Ship& ship, ShipId id) {
  const Cell place = ship.normalised().place;
  const std::int64_t lane = std::int64_t{4} * group_of(ship);
  return {{{lane, place.x, id},
           {lane + 1, place.y, id},
           {lane + 2, -place.x, id},
           {lane + 3, -place.y, id}}};
}

void ShipTotals::add(const Ship& ship, ShipId id) {
  ++count_;
  ++counts_[group_of(ship)];
  if (keeps_hash_) add_to_hash(ship);
  if (!places_) return;
  for (const LaneIndex::Entry& place : places_of(ship, id)) places_->insert(place);
}

void ShipTotals::remove(const Ship& ship, ShipId id) {
  --count_;
  --counts_[group_of(ship)];
  if (keeps_hash_) {
    std::uint64_t& hash = hashes_[group_of(ship)];
    hash = cell_hash::subtract(hash, cell_hash::moved(1, ship.normalised().place));
  }
  if (!places_) return;
  for (const LaneIndex::Entry& place : places_of(ship, id)) places_->erase(place);
}

void ShipTotals::add_to_hash(const Ship& ship) {
  std::uint64_t& hash = hashes_[group_of(ship)];
  hash = cell_hash::add(hash, cell_hash::moved(1, ship.normalised().place));
}

std::int64_t ShipTotals::population(std::int64_t generation) const {
  std::int64_t sum = 0;
  for (int group = 0; group < groups; ++group) {
    sum += counts_[group] * member_of(group, {}).shape_at(generation).population;
  }
  return sum;
}

CellBox ShipTotals::bounding_box(std::int64_t generation) const {
  CellBox box;
  for (int group = 0; group < groups; ++group) {
    if (counts_[group] == 0) continue;
    const auto least = [&](int side) {
      return places_->seek(std::int64_t{4} * group + side, -no_contact).entry->along;
    };
    box = hull(box, member_of(group, {least(0), least(1)}).box_at(generation));
    box = hull(box, member_of(group, {-least(2), -least(3)}).box_at(generation));
  }
  return box;
}

std::uint64_t ShipTotals::hash(std::int64_t generation) const {
  std::uint64_t sum = 0;
  for (int group = 0; group < groups; ++group) {
    if (counts_[group] == 0) continue;
    const Ship ship = member_of(group, {});
    const ShipShape& shape = ship.shape_at(generation);
    std::uint64_t of_shape = 0;
    for (int y = shape.height - 1; y >= 0; --y) {
      of_shape = cell_hash::add(cell_hash::multiply(of_shape, cell_hash::y_base),
                                cell_hash::of_row(std::array{std::uint64_t{shape.row(y)}}));
    }
    sum = cell_hash::add(sum, cell_hash::moved(cell_hash::multiply(hashes_[group], of_shape),
                                               ship.corner_at(generation)));
  }
  return sum;
}

}  // namespace swarlife::inline flight
