#include "analysis/seeds/lifted_ships.hpp"

#include <algorithm>

namespace swarlife::inline analysis {
namespace {

/// Plots are looked at only after whole rounds of so many generations.
constexpr std::int64_t plot_round = 4;

constexpr std::int64_t whole_rounds(std::int64_t time) {
  return time == no_contact ? time : time & -plot_round;
}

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

}  // namespace

CellRows cells_of(const Flight& flight, std::int64_t now) {
  const PlacedPhase placed = phase_at(flight, now);
  return placed.phase.cells.moved(placed.move());
}

std::int64_t population_of(const Flight& flight, std::int64_t now) {
  return phase_at(flight, now).phase.cells.population();
}

void LiftedShips::clear() {
  tracker_.clear();
  due_ = no_contact;
}

void LiftedShips::lift(Plot& plot, const Flight& flight, std::int64_t now) {
  flip_phase(plot, phase_at(flight, now));
  Path path = flight.form->path;
  path.least = path.least + path.period * flight.place;
  path.most = path.most + path.period * flight.place;
  path.time = flight.time;
  std::optional<Ship> standard;
  if (flight.form->standard) standard = {*flight.form->standard, flight.place, flight.time};
  const Tracker::Id id = tracker_.add(path, standard);
  if (id >= flights_.size()) flights_.resize(id + 1);
  flights_[id] = flight;
  tracker_.resume(id, due_ = now);
}

bool LiftedShips::review(Plot& plot, std::int64_t now) {
  const auto is_clear = [&](const CellBox& box) { return plot.is_clear(box); };
  const std::optional<std::int64_t> due =
      tracker_.review(now, plot_round, is_clear, [&](Tracker::Id id) {
        const PlacedPhase placed = phase_at(flights_[id], now);
        if (!contains(plot.fence(), placed.box)) return false;
        flip_phase(plot, placed);
        tracker_.remove(id);
        tracker_.alert(placed.box, now);
        return true;
      });
  due_ = whole_rounds(due.value_or(now));
  return due.has_value();
}

bool LiftedShips::review_all(Plot& plot, std::int64_t now) {
  tracker_.alert_all(now);
  return review(plot, now);
}

std::int64_t LiftedShips::free_until(const Plot& plot, const CellBox& extent, std::int64_t now) {
  constexpr std::int64_t stride = 16;
  constexpr std::int64_t reach = contact_reach + 3;  // The other three phases are not at hand.
  std::int64_t until = no_contact;
  tracker_.for_each([&](Tracker::Id id) {
    if (tracker_.will_meet(id, now, until)) until = whole_rounds(tracker_.find_meeting(id, now));
    const Path& path = tracker_.path(id);
    const Spell near = time_in_reach(path, Path::still(extent), reach);
    if (near.empty() || is_empty(extent)) return;
    for (std::int64_t time = now; time <= near.last && time < until; time += stride) {
      const CellBox swept = hull(path.box_at(time), path.box_at(time + stride));
      if (!plot.is_clear(grown(swept, reach))) until = time;
    }
  });
  return until;
}

bool LiftedShips::has_left(const CellBox& extent, std::int64_t now) {
  bool has_left = true;
  tracker_.for_each([&](Tracker::Id id) {
    has_left = has_left && !tracker_.will_meet(id, now, no_contact) &&
               first_contact(tracker_.path(id), Path::still(extent), now) == no_contact;
  });
  return has_left;
}

void LiftedShips::add_objects(Separator& separator, std::int64_t now,
                              std::vector<PlacedShape>& objects) const {
  tracker_.for_each([&](Tracker::Id id) {
    const PlacedPhase placed = phase_at(flights_[id], now);
    if (placed.phase.objects.empty()) {
      Ash ash;
      separator.add_cluster(placed.phase.cells, 0, tracker_.path(id).period, ash);
      placed.phase.objects = std::move(ash.objects);
    }
    append_moved(objects, placed.phase.objects, placed.move());
  });
}

void LiftedShips::list_flights(std::vector<Flight>& flights) const {
  flights.clear();
  tracker_.for_each([&](Tracker::Id id) { flights.push_back(flights_[id]); });
}

}  // namespace swarlife::inline analysis
