#include "analysis/seeds/ship_tracker.hpp"

#include <algorithm>

#include "support/numbers.hpp"

namespace swarlife::inline analysis {
namespace {

/// A ship that has just been lifted stays out only if it is safe for so long. Others settle for 4.
constexpr std::int64_t first_stride = 8;

constexpr std::int64_t whole_rounds(std::int64_t generations) { return generations & ~3; }

/// A phase, and where its box lies.
struct PlacedPhase {
  const ShipForm::Phase& phase;
  CellBox box;

  [[nodiscard]] Cell move() const { return top_left(box) - top_left(phase.box); }
};

PlacedPhase phase_at(const Flight& flight, std::int64_t now) {
  const Path& path = flight.form->path;
  const std::int64_t periods = (now - flight.time) / path.period;
  const ShipForm::Phase& phase = flight.form->phases[(now - flight.time) % path.period];
  return {phase, translated(phase.box, flight.place + periods * path.move)};
}

void flip_phase(Plot& plot, const PlacedPhase& placed) {
  plot.flip(placed.phase.cells, placed.move());
  plot.wake(grown(placed.box, -contact_reach));
}

/// The cells that the path's box touches.
CellBox path_box_at(const Path& path, std::int64_t generation) {
  const auto span = [&](std::int64_t Cell::*axis) {
    const std::int64_t moved = path.move.*axis * (generation - path.time);
    const std::int64_t first = path.least.*axis + moved;
    const std::int64_t last = path.most.*axis + moved + path.period - 1;
    if (path.period == ship_period) return std::pair(first >> 2, last >> 2);
    return std::pair(floor_div(first, path.period), floor_div(last, path.period));
  };
  const auto [left, right] = span(&Cell::x);
  const auto [top, bottom] = span(&Cell::y);
  return {left, top, right - left + 1, bottom - top + 1};
}

}  // namespace

CellRows cells_of(const Flight& flight, std::int64_t now) {
  const PlacedPhase placed = phase_at(flight, now);
  return placed.phase.cells.moved(placed.move());
}

std::int64_t population_of(const Flight& flight, std::int64_t now) {
  return phase_at(flight, now).phase.cells.population();
}

void ShipTracker::clear() {
  records_.clear();
  due_ = no_contact;
}

std::int64_t ShipTracker::meeting_of(const Record& a, const Record& b, std::int64_t now) {
  const std::optional<ShipKind> first = a.flight.form->standard;
  const std::optional<ShipKind> second = b.flight.form->standard;
  const std::int64_t boxes_meet = first_contact(a.path, b.path, now);
  if (boxes_meet == no_contact || !first || !second) return boxes_meet;
  return first_contact(Ship{*first, a.flight.place, a.flight.time},
                       Ship{*second, b.flight.place, b.flight.time}, now);
}

void ShipTracker::lift(Plot& plot, const Flight& flight, std::int64_t now) {
  flip_phase(plot, phase_at(flight, now));
  Record record{flight, flight.form->path, no_contact, now, 0};
  Path& path = record.path;
  path.least = path.least + path.period * flight.place;
  path.most = path.most + path.period * flight.place;
  path.time = flight.time;
  for (Record& other : records_) {
    const std::int64_t meeting = meeting_of(record, other, now);
    record.meeting = std::min(record.meeting, meeting);
    other.meeting = std::min(other.meeting, meeting);
    other.due = std::min(other.due, whole_rounds(meeting));
  }
  records_.push_back(record);
  due_ = now;
}

void ShipTracker::confirm_meeting(Record& record, std::int64_t now) const {
  if (record.meeting == no_contact) return;
  record.meeting = no_contact;
  for (const Record& other : records_) {
    if (&other == &record) continue;
    record.meeting = std::min(record.meeting, meeting_of(record, other, now));
  }
}

// No ship outruns light, so what cannot reach it at the end of a stride cannot do so earlier.
bool ShipTracker::extend(Record& record, const Plot& plot, std::int64_t now) const {
  const std::int64_t least = record.stride == 0 ? first_stride : 4;
  if (record.meeting - now < least) confirm_meeting(record, now);
  const std::int64_t wanted = std::max(first_stride, record.stride + record.stride / 4 + 4);
  for (std::int64_t stride = whole_rounds(std::min(wanted, record.meeting - now)); stride >= least;
       stride = whole_rounds(stride * 3 / 4)) {
    if (plot.is_clear(grown(path_box_at(record.path, now + stride), stride + contact_reach - 1))) {
      record.stride = stride;
      record.due = now + stride;
      return true;
    }
  }
  return false;
}

bool ShipTracker::review(Plot& plot, std::int64_t now) {
  for (std::size_t i = 0; i < records_.size();) {
    Record& record = records_[i++];
    if (record.due > now || extend(record, plot, now)) continue;
    const PlacedPhase placed = phase_at(record.flight, now);
    if (!contains(plot.fence(), placed.box)) return false;
    flip_phase(plot, placed);
    record = records_.back();
    records_.pop_back();
    // The others were found safe without these cells.
    for (Record& other : records_) {
      const std::int64_t reach = other.due - now + contact_reach;
      if (overlap(placed.box, grown(path_box_at(other.path, other.due), reach))) other.due = now;
    }
    i = 0;
  }
  due_ = no_contact;
  for (const Record& record : records_) due_ = std::min(due_, record.due);
  return true;
}

bool ShipTracker::review_all(Plot& plot, std::int64_t now) {
  for (Record& record : records_) record.due = now;
  return review(plot, now);
}

std::int64_t ShipTracker::free_until(const Plot& plot, const CellBox& extent, std::int64_t now) {
  constexpr std::int64_t stride = 16;
  constexpr std::int64_t reach = contact_reach + 3;  // The other three phases are not at hand.
  std::int64_t until = no_contact;
  for (Record& record : records_) {
    confirm_meeting(record, now);
    if (record.meeting != no_contact) until = std::min(until, whole_rounds(record.meeting));
    const Spell near = time_in_reach(record.path, Path::still(extent), reach);
    if (near.empty() || is_empty(extent)) continue;
    for (std::int64_t time = now; time <= near.last && time < until; time += stride) {
      const CellBox swept =
          hull(path_box_at(record.path, time), path_box_at(record.path, time + stride));
      if (!plot.is_clear(grown(swept, reach))) until = time;
    }
  }
  return until;
}

bool ShipTracker::has_left(const CellBox& extent, std::int64_t now) {
  return std::ranges::all_of(records_, [&](Record& record) {
    confirm_meeting(record, now);
    return record.meeting == no_contact &&
           first_contact(record.path, Path::still(extent), now) == no_contact;
  });
}

void ShipTracker::add_objects(Separator& separator, std::int64_t now,
                              std::vector<PlacedShape>& objects) const {
  for (const Record& record : records_) {
    const PlacedPhase placed = phase_at(record.flight, now);
    if (placed.phase.objects.empty()) {
      Ash ash;
      separator.add_cluster(placed.phase.cells, 0, record.path.period, ash);
      placed.phase.objects = std::move(ash.objects);
    }
    append_moved(objects, placed.phase.objects, placed.move());
  }
}

void ShipTracker::list_flights(std::vector<Flight>& flights) const {
  flights.clear();
  for (const Record& record : records_) flights.push_back(record.flight);
}

}  // namespace swarlife::inline analysis
