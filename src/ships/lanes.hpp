#pragma once

// Many ships and many obstacles, and which of them each will meet first.
//
// Everything has an anchor: where it was, or would have been, at generation 0, in quarter cells.
// Seen from one thing, all things of another heading drift the same way. The part of their anchors
// across that way is a lane, which never changes, and only a few lanes pass close. The part along
// it is the order in which they arrive. So each heading is kept sorted by lane and order, once for
// each way from which it is looked at, and a meeting is a look-up. Obstacles are a ninth heading,
// which stands still.
//
// Answers may be a little early, and may count a near miss; they are never late.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "ships/contact.hpp"
#include "ships/lane_index.hpp"
#include "support/numbers.hpp"

namespace swarlife {

using ShipId = std::uint32_t;

class Lanes {
 public:
  /// Positions and generations stay within 2^reach_bits.
  static constexpr int reach_bits = 54;

  /// Obstacles are the squares of a grid, `side` cells wide, each with `margin` cells around it.
  Lanes(int side, int margin);

  /// Ids are small numbers.
  void add(ShipId id, const Ship& ship);
  void remove(ShipId id);
  [[nodiscard]] const Ship& ship(ShipId id) const { return ships_[id]; }

  /// `square` is a column and row of the grid.
  void add_obstacle(Cell square);
  void remove_obstacle(Cell square);

  [[nodiscard]] std::uint64_t bytes() const;

  /// Whether the ship touches one that flies beside it.
  bool touches_companion(ShipId id);

  /// Whom next_meeting() looks for. If every ship asks, it is enough that the rarer of each two
  /// headings looks for the commoner.
  enum class Among : std::uint8_t { all, commoner };

  /// The first generation from `from` on at which it may touch a ship of another heading.
  std::int64_t next_meeting(ShipId id, std::int64_t from, Among among = Among::all);

  /// Visits the spell of contact with the first obstacle, from `from` on, in each row of them.
  template <class Visit>
  void obstacles_ahead(ShipId id, std::int64_t from, Visit visit) {
    const Ship& own = ships_[id];
    sweep(heading_of(own), anchor_of(own), still, from, [&](ShipId, Spell spell) {
      visit(spell);
      return false;
    });
  }

  /// Visits (id, spell of contact) for the ships of each lane that will touch an obstacle from
  /// `from` on, in order. `visit` returns whether to go on to the next ship of that lane.
  template <class Visit>
  void ships_bound_for(Cell square, std::int64_t from, Visit visit) {
    for (int heading = 0; heading < still; ++heading) {
      sweep(still, anchor_of(square), heading, from, visit);
    }
  }

  /// Visits the ships behind this one in its own lane, in order, while `visit` returns true.
  template <class Visit>
  void ships_behind(ShipId id, Visit visit) {
    const int heading = heading_of(ships_[id]);
    const Approach& approach = approaches_[still][heading];
    const LaneIndex& index = index_for(approach, heading);
    const LaneIndex::Entry own = entry_for(approach.way, anchor_of(ships_[id]), id);
    LaneIndex::Cursor cursor = index.seek(own.lane, own.along);
    for (; cursor.is_in(own.lane); index.advance(cursor)) {
      if (cursor.entry->id != id && !visit(cursor.entry->id)) return;
    }
  }

 private:
  static constexpr int still = 8;
  static constexpr int headings = 9;

  struct Range {
    std::int64_t least = 0;
    std::int64_t most = 0;
  };

  /// How a thing of one heading sees those of another. Its own heading it sees as if it stood
  /// still.
  struct Approach {
    Cell way;               // In lowest terms. They come from there.
    std::int64_t rate = 0;  // By how much a generation brings them nearer, in units of `along`.
    Range lanes;            // Those that pass close, from its own.
    Range x;                // They are close while the two anchors, moved on, differ by this.
    Range y;
    std::size_t view = 0;
  };

  /// The things of a heading as seen from one way. Made when first needed.
  struct View {
    Cell way;
    std::optional<LaneIndex> index;
  };

  static int heading_of(const Ship& ship) { return ship.kind < 4 ? ship.kind : 4 + ship.kind % 4; }
  static Cell anchor_of(const Ship& ship);
  [[nodiscard]] Cell anchor_of(Cell square) const {
    return {square.x * ship_period * side_, square.y * ship_period * side_};
  }
  static LaneIndex::Entry entry_for(Cell way, Cell anchor, ShipId id) {
    return {way.x * anchor.y - way.y * anchor.x, way.x * anchor.x + way.y * anchor.y, id};
  }

  /// By how much `along` may differ for two things to be close, when their lanes differ by `lane`.
  static Range close_stretch(const Approach& approach, std::int64_t lane);

  const LaneIndex& index_for(const Approach& approach, int heading) {
    View& view = views_[heading][approach.view];
    if (!view.index) fill(view, heading);
    return *view.index;
  }
  void fill(View& view, int heading);

  template <class Visit>
  void sweep(int own_heading, Cell anchor, int heading, std::int64_t from, Visit visit);

  int side_;
  std::array<std::array<Approach, headings>, headings> approaches_;  // By the seer, then the seen.
  std::array<std::vector<View>, headings> views_;
  std::array<std::size_t, headings> counts_{};
  std::vector<Ship> ships_;  // A free one has the kind ship_kinds.
};

template <class Visit>
void Lanes::sweep(int own_heading, Cell anchor, int heading, std::int64_t from, Visit visit) {
  if (counts_[heading] == 0) return;
  const Approach& approach = approaches_[own_heading][heading];
  const LaneIndex& index = index_for(approach, heading);
  const LaneIndex::Entry own = entry_for(approach.way, anchor, 0);
  const std::int64_t step = heading == still ? ship_period * side_ : 1;
  std::int64_t lane = own.lane + approach.lanes.least;
  if (heading == still) lane = ceil_div(lane, step) * step;
  for (LaneIndex::Cursor cursor; lane <= own.lane + approach.lanes.most;) {
    const Range stretch = close_stretch(approach, lane - own.lane);
    const std::int64_t along = own.along + stretch.least + approach.rate * from;
    if (cursor.entry == nullptr || heading == still) {
      cursor = index.seek(lane, along);
    } else {
      index.advance_to(cursor, lane, along);
    }
    for (; cursor.is_in(lane); index.advance(cursor)) {
      const std::int64_t ahead = cursor.entry->along - own.along;
      const Spell spell{floor_div(ahead - stretch.most, approach.rate),
                        floor_div(ahead - stretch.least, approach.rate)};
      if (!visit(cursor.entry->id, spell)) break;
    }
    if (cursor.entry == nullptr) return;
    lane = std::max(lane + step, cursor.entry->lane);
  }
}

}  // namespace swarlife
