#include "ships/contact.hpp"

#include <algorithm>

namespace swarlife {
namespace {

__extension__ using Wide = __int128;

/// start + value / divisor, rounded down. It stops at the ends of time. The divisor is positive.
std::int64_t quotient_after(Wide value, std::int64_t divisor, std::int64_t start) {
  Wide quotient = 0;
  if (const auto narrow = static_cast<std::int64_t>(value); narrow == value) {
    quotient = narrow / divisor - (narrow % divisor < 0 ? 1 : 0);
  } else {
    quotient = value / divisor - (value % divisor < 0 ? 1 : 0);
  }
  return static_cast<std::int64_t>(std::clamp<Wide>(quotient + start, -no_contact, no_contact));
}

/// Counts time from a's, and length in cells divided by both periods.
Spell time_in_reach(const Path& a, const Path& b, std::int64_t reach, std::int64_t Cell::*axis) {
  const Wide moved = Wide{b.move.*axis} * (a.time - b.time);
  const Wide slack = Wide{reach} * a.period * b.period;
  const Wide near = (b.least.*axis + moved) * a.period - Wide{a.most.*axis} * b.period - slack;
  const Wide far = (b.most.*axis + moved) * a.period - Wide{a.least.*axis} * b.period + slack;
  // In reach while near <= gain * t <= far.
  const std::int64_t gain = a.move.*axis * b.period - b.move.*axis * a.period;
  if (gain == 0) return near <= 0 && far >= 0 ? Spell{} : Spell{no_contact, -no_contact};
  if (gain > 0) {
    return {quotient_after(near + gain - 1, gain, a.time), quotient_after(far, gain, a.time)};
  }
  return {quotient_after(-far - gain - 1, -gain, a.time), quotient_after(-near, -gain, a.time)};
}

}  // namespace

Path Path::still(const CellBox& box) {
  return {{box.x, box.y}, {box.x + box.width - 1, box.y + box.height - 1}, {}};
}

Path Path::from(Cell corner, Cell move, std::int64_t period, std::int64_t time) {
  return {period * corner, period * corner, move, period, time};
}

void Path::include(const CellBox& box, std::int64_t generation) {
  const Cell first = period * top_left(box) - (generation - time) * move;
  least = {std::min(least.x, first.x), std::min(least.y, first.y)};
  most = {std::max(most.x, first.x + period * (box.width - 1)),
          std::max(most.y, first.y + period * (box.height - 1))};
}

Path Path::of(const Ship& ship) {
  Path path = from(ship.place, move_of(ship.kind), ship_period, ship.time);
  for (int phase = 0; phase < ship_period; ++phase)
    path.include(ship.box_at(ship.time + phase), ship.time + phase);
  return path;
}

// The cells may lag behind the gliding box by up to one move.
Path Path::periodic(const CellBox& extent, Cell move, std::int64_t period, std::int64_t time) {
  const Path first = still(extent);
  return {{period * (first.least.x - std::max<std::int64_t>(move.x, 0)),
           period * (first.least.y - std::max<std::int64_t>(move.y, 0))},
          {period * (first.most.x - std::min<std::int64_t>(move.x, 0)),
           period * (first.most.y - std::min<std::int64_t>(move.y, 0))},
          move,
          period,
          time};
}

std::int64_t Path::cell_at(std::int64_t start, std::int64_t speed, std::int64_t generation) const {
  return quotient_after(start + Wide{speed} * (generation - time), period, 0);
}

Path hull(const Path& a, const Path& b) {
  const Cell least = b.least + (a.time - b.time) * b.move;
  const Cell most = b.most + (a.time - b.time) * b.move;
  return {{std::min(a.least.x, least.x), std::min(a.least.y, least.y)},
          {std::max(a.most.x, most.x), std::max(a.most.y, most.y)},
          a.move,
          a.period,
          a.time};
}

Spell time_in_reach(const Path& a, const Path& b, std::int64_t reach) {
  const Spell across = time_in_reach(a, b, reach, &Cell::x);
  if (across.empty()) return across;
  const Spell down = time_in_reach(a, b, reach, &Cell::y);
  return {std::max(across.first, down.first), std::min(across.last, down.last)};
}

std::int64_t first_contact(const Path& a, const Path& b, std::int64_t from, std::int64_t reach) {
  const Spell spell = time_in_reach(a, b, reach);
  const std::int64_t first = std::max(spell.first, from);
  return first <= spell.last ? first : no_contact;
}

bool in_contact(const Ship& a, const Ship& b, std::int64_t generation) {
  const Cell first = a.corner_at(generation);
  const Cell second = b.corner_at(generation);
  const std::int64_t dx = second.x - first.x;
  const std::int64_t dy = second.y - first.y;
  constexpr int apart = 7 + contact_reach;
  if (dx <= -apart || dx >= apart || dy <= -apart || dy >= apart) return false;
  const ShipShape& own = a.shape_at(generation);
  const ShipShape& other = b.shape_at(generation);
  for (int y = 0; y < other.height; ++y) {
    std::uint32_t near = 0;
    const std::int64_t end = std::min<std::int64_t>(y + dy + contact_reach + 1, own.height);
    for (auto row = std::max<std::int64_t>(y + dy - contact_reach, 0); row < end; ++row) {
      near |= std::uint32_t{own.row(static_cast<int>(row))} << apart;
    }
    near |= near << 1 | near >> 1;
    near |= near << 1 | near >> 1;
    if ((near & std::uint32_t{other.row(y)} << (apart + dx)) != 0) return true;
  }
  return false;
}

std::int64_t first_contact(const Ship& a, const Ship& b, std::int64_t from) {
  const Spell spell = time_in_reach(Path::of(a), Path::of(b));
  const std::int64_t first = std::max(spell.first, from);
  if (first > spell.last) return no_contact;
  // Side by side, they have shown everything after one period.
  const bool side_by_side = move_of(a.kind) == move_of(b.kind);
  const std::int64_t last = side_by_side ? first + ship_period - 1 : spell.last;
  for (std::int64_t generation = first; generation <= last; ++generation) {
    if (in_contact(a, b, generation)) return generation;
  }
  return no_contact;
}

}  // namespace swarlife
