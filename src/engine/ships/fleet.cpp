#include "engine/ships/fleet.hpp"

#include <algorithm>

#include "kernel/square.hpp"

namespace swarlife::inline flight {
namespace {

constexpr auto is_later = [](const Fleet::Event& a, const Fleet::Event& b) {
  return a.time > b.time;
};

}  // namespace

Fleet::Fleet(int margin) : traffic_(tile_side, margin) {}

void Fleet::launch(std::span<const Ship> ships) {
  flights_.assign(ships.size(), {0, no_contact, true});
  for (const Ship& ship : ships) totals_.add(ship, traffic_.add(ship));
  for (ShipId id = 0; id < ships.size(); ++id) {
    if (!traffic_.touches_companion(id)) {
      flights_[id].meeting = traffic_.next_meeting(id, 0, Traffic::Among::commoner);
    }
    post(id);
  }
}

ShipId Fleet::enlist(const Ship& ship, std::int64_t until) {
  const ShipId id = traffic_.add(ship);
  if (id == flights_.size()) flights_.emplace_back();
  flights_[id] = {.obstacle = until};
  return id;
}

void Fleet::post(ShipId id) {
  if (flights_[id].due() == no_contact) return;
  if (events_.size() < 2 * flights_.size() + 64) {
    events_.push_back({flights_[id].due(), id});
    std::push_heap(events_.begin(), events_.end(), is_later);
    return;
  }
  events_.clear();
  for (ShipId each = 0; each < flights_.size(); ++each) {
    if (flights_[each].is_flying) events_.push_back({flights_[each].due(), each});
  }
  std::make_heap(events_.begin(), events_.end(), is_later);
}

Fleet::Event Fleet::next_event() {
  for (; !events_.empty(); events_.pop_back()) {
    const Event first = events_.front();
    if (flights_[first.id].is_flying && flights_[first.id].due() == first.time) return first;
    std::pop_heap(events_.begin(), events_.end(), is_later);
  }
  return {};
}

void Fleet::land_by(ShipId id, std::int64_t time) {
  Flight& flight = flights_[id];
  const std::int64_t was_due = flight.due();
  flight.obstacle = std::min(flight.obstacle, time);
  if (flight.due() != was_due) post(id);
}

void Fleet::add_obstacle(Cell tile, std::int64_t now) {
  traffic_.add_obstacle(tile);
  traffic_.ships_bound_for(tile, now, [&](ShipId id, Spell spell) {
    if (!flights_[id].is_flying) return true;
    land_by(id, spell.first);
    return spell.first <= now;
  });
}

// The ship that it was to meet may be gone.
bool Fleet::confirm_meeting(ShipId id, std::int64_t now, std::int64_t end) {
  if (traffic_.touches_companion(id)) return true;
  Flight& flight = flights_[id];
  const std::int64_t was_due = flight.due();
  flight.meeting = traffic_.next_meeting(id, now);
  if (flight.is_flying && flight.due() != was_due) post(id);
  return flight.meeting < end;
}

bool Fleet::try_take_off(ShipId id, std::int64_t now, std::int64_t end) {
  std::int64_t first = no_contact;
  std::int64_t clear = now;
  traffic_.obstacles_ahead(id, now, [&](Spell spell) {
    first = std::min(first, spell.first);
    if (spell.first < end) clear = std::max(clear, spell.last + 1);
  });
  Flight& flight = flights_[id];
  flight.is_flying = first >= end;
  flight.obstacle = flight.is_flying ? first : clear;
  if (!flight.is_flying) return false;
  totals_.add(ship(id), id);
  post(id);
  return true;
}

void Fleet::land(ShipId id, std::int64_t now, std::int64_t until) {
  flights_[id].is_flying = false;
  flights_[id].obstacle = until;
  totals_.remove(ship(id), id);
  traffic_.ships_behind(id, [&](ShipId follower) {
    if (!flights_[follower].is_flying) return true;
    std::int64_t first = no_contact;
    traffic_.obstacles_ahead(follower, now,
                             [&](Spell spell) { first = std::min(first, spell.first); });
    land_by(follower, first);
    return false;
  });
}

CellBox Fleet::bounding_box(std::int64_t generation) {
  // A run that only reports its start and end does not pay for keeping the ships in order.
  constexpr int few = 4;
  if (boxes_asked_ < few) {
    ++boxes_asked_;
    CellBox box;
    for_each_flying([&](const Ship& ship) { box = hull(box, ship.box_at(generation)); });
    return box;
  }
  if (!totals_.keeps_box()) {
    std::vector<LaneIndex::Entry> places;
    for (ShipId id = 0; id < flights_.size(); ++id) {
      if (!flights_[id].is_flying) continue;
      for (const LaneIndex::Entry& place : ShipTotals::places_of(ship(id), id))
        places.push_back(place);
    }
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

std::uint64_t Fleet::bytes() const {
  return traffic_.bytes() + totals_.bytes() + flights_.capacity() * sizeof(Flight) +
         events_.capacity() * sizeof(Event);
}

}  // namespace swarlife::inline flight
