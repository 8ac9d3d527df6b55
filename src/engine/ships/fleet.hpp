#pragma once

// The ships that the engine knows of, and when each next needs attention. A ship either flies, as
// a record alone, or is escorted: its cells are in the tiles as well.
//
// Of two ships that will meet, the one that came later knows when. Of the ships of one lane that
// are bound for an obstacle, only the first need know: when it lands it tells the next.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/ships/ship_totals.hpp"
#include "ships/traffic.hpp"

namespace swarlife::inline flight {

class Fleet {
 public:
  /// Obstacles are tiles, with `margin` cells around them.
  explicit Fleet(int margin);

  /// These fly from generation 0. They come before any other ship and any obstacle.
  void launch(std::span<const Ship> ships);

  /// An escorted ship, which stays so until generation `until` at least.
  ShipId enlist(const Ship& ship, std::int64_t until);
  void discharge(ShipId escorted) { traffic_.remove(escorted); }

  [[nodiscard]] const Ship& ship(ShipId id) const { return traffic_.ship(id); }

  void add_obstacle(Cell tile, std::int64_t now);
  void remove_obstacle(Cell tile) { traffic_.remove_obstacle(tile); }

  /// Whether it may touch another ship from `now` until just before `end`.
  bool will_meet(ShipId id, std::int64_t now, std::int64_t end) {
    return flights_[id].meeting < end && confirm_meeting(id, now, end);
  }

  /// Lets an escorted ship fly if no obstacle is in its way until `end`.
  bool take_off(ShipId id, std::int64_t now, std::int64_t end) {
    return flights_[id].obstacle <= now && try_take_off(id, now, end);
  }

  /// A flying ship becomes escorted, and stays so until generation `until` at least.
  void land(ShipId id, std::int64_t now, std::int64_t until);

  /// Whether a flying ship may reach an obstacle before `end`.
  [[nodiscard]] bool must_land(ShipId id, std::int64_t end) const {
    return flights_[id].obstacle < end;
  }

  struct Event {
    std::int64_t time = no_contact;
    ShipId id = 0;
  };

  /// The earliest at which a flying ship may touch anything. It stays until that ship has landed,
  /// or will_meet() has put it off.
  Event next_event();

  [[nodiscard]] std::size_t flying_count() const { return totals_.count(); }

  template <class Visit>
  void for_each_flying(Visit visit) const {
    for (ShipId id = 0; id < flights_.size(); ++id) {
      if (flights_[id].is_flying) visit(ship(id));
    }
  }

  /// Of the flying ships.
  [[nodiscard]] std::int64_t population(std::int64_t generation) const {
    return totals_.population(generation);
  }
  CellBox bounding_box(std::int64_t generation);
  std::uint64_t hash(std::int64_t generation);

  [[nodiscard]] std::uint64_t bytes() const;

 private:
  struct Flight {
    std::int64_t meeting = 0;
    std::int64_t obstacle = 0;  // In flight, when it must land. Escorted, when it may try to leave.
    bool is_flying = false;

    [[nodiscard]] std::int64_t due() const { return meeting < obstacle ? meeting : obstacle; }
  };

  bool confirm_meeting(ShipId id, std::int64_t now, std::int64_t end);
  bool try_take_off(ShipId id, std::int64_t now, std::int64_t end);
  void land_by(ShipId id, std::int64_t time);
  void post(ShipId id);

  Traffic traffic_;
  std::vector<Flight> flights_;
  std::vector<Event> events_;  // A heap. One that is no longer a flying ship's due() is stale.
  ShipTotals totals_;
  int boxes_asked_ = 0;
};

}  // namespace swarlife::inline flight
