#include "ships/lanes.hpp"

#include <numeric>

namespace swarlife {
namespace {

/// Wherever a cell of some ship of that heading can be, from the anchor moved on. In quarter cells.
std::vector<Cell> outline_of(int heading) {
  std::vector<Cell> points;
  const Cell move = move_of(static_cast<ShipKind>(heading));
  for (int kind = heading; kind < (heading < 4 ? 4 : ship_kinds); kind += 4) {
    for (int phase = 0; phase < ship_period; ++phase) {
      Ship{static_cast<ShipKind>(kind), {}, 0}.for_each_cell(phase, [&](Cell cell) {
        points.push_back(
            {ship_period * cell.x - move.x * phase, ship_period * cell.y - move.y * phase});
      });
    }
  }
  // Only the ends of a row can lie furthest in any direction.
  std::sort(points.begin(), points.end(),
            [](Cell a, Cell b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); });
  std::vector<Cell> ends;
  for (const Cell point : points) {
    if (ends.size() >= 2 && ends[ends.size() - 2].y == point.y) ends.pop_back();
    ends.push_back(point);
  }
  return ends;
}

/// The most that weights.x * x + weights.y * y can be over the points.
std::int64_t furthest(const std::vector<Cell>& points, Cell weights) {
  std::int64_t most = -no_contact;
  for (const Cell point : points) most = std::max(most, weights.x * point.x + weights.y * point.y);
  return most;
}

}  // namespace

Lanes::Lanes(int side, int margin) : side_(side) {
  std::array<std::vector<Cell>, headings> outlines;
  std::array<Cell, headings> moves{};
  for (int heading = 0; heading < still; ++heading) {
    outlines[heading] = outline_of(heading);
    moves[heading] = move_of(static_cast<ShipKind>(heading));
  }
  const int first = -ship_period * margin;
  const int last = ship_period * (side - 1 + margin);
  outlines[still] = {{first, first}, {last, first}, {first, last}, {last, last}};
  // Obstacles always have this view, since nothing else lists them.
  views_[still].push_back({{1, 1}, LaneIndex({})});
  for (int seer = 0; seer < headings; ++seer) {
    for (int seen = 0; seen < (seer == still ? still : headings); ++seen) {
      const auto close = [&](Cell weights) {
        const Cell opposite{-weights.x, -weights.y};
        const std::int64_t reach =
            ship_period * contact_reach * (std::abs(weights.x) + std::abs(weights.y));
        return Range{
            -furthest(outlines[seer], opposite) - furthest(outlines[seen], weights) - reach,
            furthest(outlines[seer], weights) + furthest(outlines[seen], opposite) + reach};
      };
      const Cell own = seer == seen ? Cell{} : moves[seer];
      const Cell gain{own.x - moves[seen].x, own.y - moves[seen].y};
      const std::int64_t common = std::gcd(gain.x, gain.y);
      const Cell way{gain.x / common, gain.y / common};
      std::vector<View>& views = views_[seen];
      std::size_t view = 0;
      while (view < views.size() && views[view].way != way) ++view;
      if (view == views.size()) views.push_back({way, std::nullopt});
      approaches_[seer][seen] = {way,
                                 way.x * gain.x + way.y * gain.y,
                                 close({-way.y, way.x}),
                                 close({1, 0}),
                                 close({0, 1}),
                                 view};
    }
  }
}

Cell Lanes::anchor_of(const Ship& ship) {
  const Cell move = move_of(ship.kind);
  return {ship_period * ship.place.x - move.x * ship.time,
          ship_period * ship.place.y - move.y * ship.time};
}

// With n = |way|^2, an offset is (along * way.x - lane * way.y, along * way.y + lane * way.x) / n.
Lanes::Range Lanes::close_stretch(const Approach& approach, std::int64_t lane) {
  const Cell way = approach.way;
  const std::int64_t norm = way.x * way.x + way.y * way.y;
  Range stretch{-no_contact, no_contact};
  const auto narrow = [&](Range close, std::int64_t shift, std::int64_t factor) {
    if (factor == 0) return;
    Range own{norm * close.least + shift, norm * close.most + shift};
    if (factor < 0) own = {-own.most, -own.least};
    if (const std::int64_t size = std::abs(factor); size != 1) {
      own = {floor_div(own.least, size), ceil_div(own.most, size)};
    }
    stretch = {std::max(stretch.least, own.least), std::min(stretch.most, own.most)};
  };
  narrow(approach.x, lane * way.y, way.x);
  narrow(approach.y, -lane * way.x, way.y);
  return stretch;
}

void Lanes::fill(View& view, int heading) {
  std::vector<LaneIndex::Entry> entries;
  entries.reserve(counts_[heading]);
  if (heading == still) {
    const LaneIndex& listed = *views_[still].front().index;
    for (auto at = listed.seek(-no_contact, 0); at.entry != nullptr; listed.advance(at)) {
      const Cell anchor{(at.entry->along - at.entry->lane) / 2,
                        (at.entry->along + at.entry->lane) / 2};
      entries.push_back(entry_for(view.way, anchor, 0));
    }
  } else {
    for (ShipId id = 0; id < ships_.size(); ++id) {
      if (ships_[id].kind == ship_kinds || heading_of(ships_[id]) != heading) continue;
      entries.push_back(entry_for(view.way, anchor_of(ships_[id]), id));
    }
  }
  view.index.emplace(std::move(entries));
}

void Lanes::add(ShipId id, const Ship& ship) {
  if (id >= ships_.size()) ships_.resize(id + 1, {.kind = ship_kinds, .place = {}});
  ships_[id] = ship;
  ++counts_[heading_of(ship)];
  for (View& view : views_[heading_of(ship)]) {
    if (view.index) view.index->insert(entry_for(view.way, anchor_of(ship), id));
  }
}

void Lanes::remove(ShipId id) {
  Ship& ship = ships_[id];
  for (View& view : views_[heading_of(ship)]) {
    if (view.index) view.index->erase(entry_for(view.way, anchor_of(ship), id));
  }
  --counts_[heading_of(ship)];
  ship.kind = ship_kinds;
}

void Lanes::add_obstacle(Cell square) {
  ++counts_[still];
  for (View& view : views_[still]) {
    if (view.index) view.index->insert(entry_for(view.way, anchor_of(square), 0));
  }
}

void Lanes::remove_obstacle(Cell square) {
  --counts_[still];
  for (View& view : views_[still]) {
    if (view.index) view.index->erase(entry_for(view.way, anchor_of(square), 0));
  }
}

std::uint64_t Lanes::bytes() const {
  std::uint64_t entries = 0;
  for (int heading = 0; heading < headings; ++heading) {
    for (const View& view : views_[heading]) entries += view.index ? counts_[heading] : 0;
  }
  return ships_.capacity() * sizeof(Ship) + entries * sizeof(LaneIndex::Entry) * 3 / 2;
}

bool Lanes::touches_companion(ShipId id) {
  const Ship& own = ships_[id];
  bool touches = false;
  sweep(heading_of(own), anchor_of(own), heading_of(own), 0, [&](ShipId other, Spell spell) {
    if (spell.first > 0) return false;
    touches = touches || (other != id && first_contact(own, ships_[other], 0) != no_contact);
    return true;
  });
  return touches;
}

std::int64_t Lanes::next_meeting(ShipId id, std::int64_t from, Among among) {
  const int own = heading_of(ships_[id]);
  const Cell anchor = anchor_of(ships_[id]);
  std::int64_t first = no_contact;
  for (int heading = 0; heading < still; ++heading) {
    const bool is_rarer = std::pair(counts_[heading], heading) < std::pair(counts_[own], own);
    if (heading == own || (among == Among::commoner && is_rarer)) continue;
    sweep(own, anchor, heading, from, [&](ShipId, Spell spell) {
      first = std::min(first, spell.first);
      return false;
    });
  }
  return std::max(first, from);
}

}  // namespace swarlife
