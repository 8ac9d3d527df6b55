#pragma once

// The ships that the engine knows of, and when each next needs attention. A ship either flies, as
// a record alone, or is escorted: its cells are in the tiles as well.
//
// Activity is known here as obstacles. Of the ships of one lane that are bound for one, only the
// first need know: when it lands it tells the next.

#include <cstdint>
#include <span>

#include "engine/ships/ship_totals.hpp"
#include "ships/tracker.hpp"

namespace swarlife::inline flight {

class Fleet {
 public:
  /// Obstacles are tiles, with `margin` cells around them.
  explicit Fleet(int margin);
  Fleet(const Fleet&) = delete;
  Fleet& operator=(const Fleet&) = delete;

  /// These fly from generation 0. They come before any other ship and any obstacle.
  void launch(std::span<const Ship> ships);

  /// An escorted ship, which stays so until generation `until` at least.
  ShipId enlist(const Ship& ship, std::int64_t until);
  void discharge(ShipId escorted) { tracker_.remove(escorted); }

  [[nodiscard]] const Ship& ship(ShipId id) const { return lanes_.ship(id); }

  void add_obstacle(Cell tile, std::int64_t now);
  void remove_obstacle(Cell tile) { lanes_.remove_obstacle(tile); }

  /// Whether it may touch another ship from `now` until just before `end`.
  bool will_meet(ShipId id, std::int64_t now, std::int64_t end) {
    return tracker_.will_meet(id, now, end);
  }

  /// Lets an escorted ship fly if no obstacle is in its way until `end`.
  bool take_off(ShipId id, std::int64_t now, std::int64_t end) {
    return tracker_.safe_until(id) <= now && try_take_off(id, now, end);
  }

  /// A flying ship becomes escorted, and stays so until generation `until` at least.
  void land(ShipId id, std::int64_t now, std::int64_t until);

  /// Whether a flying ship may reach an obstacle before `end`.
  [[nodiscard]] bool must_land(ShipId id, std::int64_t end) const {
    return tracker_.safe_until(id) < end;
  }

  /// The earliest at which a flying ship may touch anything. It stays until that ship has landed,
  /// or will_meet() has put it off.
  Tracker::Event next_event() { return tracker_.next_event(); }

  [[nodiscard]] std::size_t flying_count() const { return totals_.count(); }

  template <class Visit>
  void for_each_flying(Visit visit) const {
    tracker_.for_each([&](ShipId id) { visit(ship(id)); });
  }

  /// Of the flying ships.
  [[nodiscard]] std::int64_t population(std::int64_t generation) const {
    return totals_.population(generation);
  }
  CellBox bounding_box(std::int64_t generation);
  std::uint64_t hash(std::int64_t generation);

  [[nodiscard]] std::uint64_t bytes() const;

 private:
  bool try_take_off(ShipId id, std::int64_t now, std::int64_t end);
  void land_by(ShipId id, std::int64_t time);

  Lanes lanes_;
  // Only flying ships have events. An escorted one's safe_until() is when it may try to leave.
  Tracker tracker_{lanes_};
  ShipTotals totals_;
  int boxes_asked_ = 0;
};

}  // namespace swarlife::inline flight
