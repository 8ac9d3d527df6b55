#include "engine/ships/fleet.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

#include "kernel/square.hpp"

namespace swarlife::inline flight {

Fleet::Fleet(int margin) : lanes_(tile_side, margin) {}

void Fleet::launch(std::span<const Ship> ships) {
  for (const Ship& ship : ships) totals_.add(ship, tracker_.add(ship));
  for (ShipId id = 0; id < ships.size(); ++id) {
    tracker_.find_meeting(id, 0, Lanes::Among::commoner);
    tracker_.resume(id, no_contact);
  }
}

ShipId Fleet::enlist(const Ship& ship, std::int64_t until) {
  const ShipId id = tracker_.add(ship);
  tracker_.suspend(id, until);
  return id;
}

void Fleet::land_by(ShipId id, std::int64_t time) {
  if (time < tracker_.safe_until(id)) tracker_.resume(id, time);
}

void Fleet::add_obstacle(Cell tile, std::int64_t now) {
  lanes_.add_obstacle(tile);
  lanes_.ships_bound_for(tile, now, [&](ShipId id, Spell spell) {
    if (!tracker_.has_events(id)) return true;
    land_by(id, spell.first);
    return spell.first <= now;
  });
}

bool Fleet::try_take_off(ShipId id, std::int64_t now, std::int64_t end) {
  std::int64_t first = no_contact;
  std::int64_t clear = now;
  lanes_.obstacles_ahead(id, now, [&](Spell spell) {
    first = std::min(first, spell.first);
    if (spell.first < end) clear = std::max(clear, spell.last + 1);
  });
  if (first < end) {
    tracker_.suspend(id, clear);
    return false;
  }
  totals_.add(ship(id), id);
  tracker_.resume(id, first);
  return true;
}

void Fleet::land(ShipId id, std::int64_t now, std::int64_t until) {
  tracker_.suspend(id, until);
  totals_.remove(ship(id), id);
  lanes_.ships_behind(id, [&](ShipId follower) {
    if (!tracker_.has_events(follower)) return true;
    std::int64_t first = no_contact;
    lanes_.obstacles_ahead(follower, now,
                           [&](Spell spell) { first = std::min(first, spell.first); });
    land_by(follower, first);
    return false;
  });
}

CellBox Fleet::bounding_box(std::int64_t generation) {
  // Putting the ships in order takes as long as so many looks at them all, and doubles their
  // memory.
  constexpr int few = 32;
  if (boxes_asked_ < few) {
    ++boxes_asked_;
    CellBox box;
    for_each_flying([&](const Ship& ship) { box = hull(box, ship.box_at(generation)); });
    return box;
  }
  if (!totals_.keeps_box()) {
    std::vector<LaneIndex::Entry> places;
    tracker_.for_each([&](ShipId id) {
      std::ranges::copy(ShipTotals::places_of(ship(id), id), std::back_inserter(places));
    });
    totals_.keep_box(std::move(places));
  }
  return totals_.bounding_box(generation);
}

std::uint64_t Fleet::hash(std::int64_t generation) {
  if (!totals_.keeps_hash()) {
    totals_.keep_hash();
    for_each_flying([&](const Ship& ship) { totals_.add_to_hash(ship); });
  }
  return totals_.hash(generation);
}

std::uint64_t Fleet::bytes() const { return lanes_.bytes() + tracker_.bytes() + totals_.bytes(); }

}  // namespace swarlife::inline flight
