#include "analysis/ending.hpp"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "analysis/grid_ash.hpp"
#include "analysis/lifespan.hpp"
#include "analysis/object_code.hpp"
#include "analysis/statistics.hpp"
#include "rule/topology.hpp"

namespace swarlife::inline analysis {
namespace {

using Kind = Identity::Kind;

/// Going through every cell of every phase takes a few seconds at this many.
constexpr double most_cells_in_all_phases = 4e7;

Identity periodic_from(const Lifespan& lifespan, Motion motion, bool moves_as_one) {
  Identity identity{.kind = Kind::settles,
                    .proven = true,
                    .generation = lifespan.by_population,
                    .population = lifespan.population,
                    .motion = std::move(motion),
                    .lifespan = lifespan.by_cells};
  if (lifespan.by_cells == 0 && moves_as_one) {
    const Kind at_rest = identity.motion.period == 1 ? Kind::still_life : Kind::oscillator;
    identity.kind = identity.motion.moves() ? Kind::spaceship : at_rest;
  }
  return identity;
}

}  // namespace

Identity Ending::of_objects(const Forecast& forecast) {
  const std::int64_t end = run_.time();
  const Lifespan lifespan = lifespan_of(run_, samples_, forecast);
  std::optional<Motion> motion = forecast.common_motion();
  const bool moves_as_one = motion.has_value();
  Identity identity = periodic_from(
      lifespan, motion ? *std::move(motion) : Motion{forecast.common_period()}, moves_as_one);
  identity.ash_period = forecast.fixed_period();
  if (!moves_as_one) {
    identity.escaping = std::ranges::count_if(
        forecast.objects(), [](const PlacedShape& object) { return object.shape->moves(); });
  }
  add_objects(identity, forecast, lifespan.by_cells - end);
  if (with_cells_) {
    identity.ash = Pattern::from_cells(forecast.cells_at(lifespan.by_cells - end).cells());
  }
  if (identity.repeats()) add_facts_of_repeat(identity);
  return identity;
}

Identity Ending::of_cycle() {
  const WholeCycle cycle = whole_cycle_of(run_, samples_, workshop_.spare_bytes());
  Identity identity = periodic_from(cycle.lifespan, cycle.motion, true);
  if (!cycle.motion.moves()) identity.ash_period = cycle.motion.period;
  run_.go_to(cycle.lifespan.by_population);
  identity.population = run_.population();  // In full, not as a residue.
  run_.go_to(cycle.lifespan.by_cells);
  if (with_cells_) identity.ash = run_.universe().pattern();
  if (!workshop_.has_objects() || !run_.fits_in_rows(workshop_.spare_bytes())) return identity;

  const CellRows cells = run_.rows();
  const std::int64_t period = cycle.motion.period.get_si();
  const auto patience = static_cast<std::int64_t>(
      std::min(static_cast<double>(period), most_cells_in_all_phases / run_.population().get_d()));
  const Grid& grid = workshop_.rule().grid();
  std::optional<Forecast> objects;
  if (is_bounded(grid)) {
    objects = objects_on_grid(workshop_.separator(), grid, cells, run_.parity(), period, patience);
  } else {
    // The parts of a great oscillator may have far shorter periods than the whole.
    objects = forecast_of(workshop_.separator(), cells, run_.parity(), patience, patience);
    if (objects && !objects->common_motion()) objects.reset();
  }
  if (objects) add_objects(identity, *objects, 0);
  if (identity.repeats()) add_facts_of_repeat(identity);
  return identity;
}

Identity Ending::of_death() {
  const std::int64_t time = time_of_death(run_, samples_);
  return {.kind = Kind::dies,
          .proven = true,
          .generation = time,
          .lifespan = time,
          .objects = ObjectCounts{}};
}

void Ending::add_objects(Identity& identity, const Forecast& forecast, std::int64_t time) const {
  identity.objects = counts_of(forecast.objects());
  if (!with_cells_) return;
  std::vector<std::pair<CellBox, const Shape*>> places;
  std::vector<Cell> ships;
  CellRows scratch;
  for (const PlacedShape& object : forecast.objects()) {
    const Shape::Phase phase = object.shape->at(forecast.stepper(), time, scratch);
    const Cell offset{object.corner.x + phase.offset.x, object.corner.y + phase.offset.y};
    places.emplace_back(translated(phase.cells.box(), offset.x, offset.y), object.shape.get());
    if (identity.escaping == 0 || !object.shape->moves()) continue;
    phase.cells.for_each([&](Cell cell) {
      ships.push_back({cell.x + offset.x, cell.y + offset.y});
    });
  }
  std::ranges::sort(places, {}, [](const auto& place) {
    return std::tie(place.first.y, place.first.x, place.second->apgcode);
  });
  for (const auto& [box, shape] : places) {
    identity.placed_objects.push_back(
        {shape->apgcode, to_box(box), {shape->period, shape->move.x, shape->move.y}});
  }
  identity.escaping_ships = Pattern::from_cells(ships);
}

void Ending::add_facts_of_repeat(Identity& identity) {
  constexpr double most_cells_to_name = 2e6;
  constexpr std::int64_t longest_side_to_name = 100'000;
  const double all_cells = identity.motion.period.get_d() * identity.population.get_d();
  const double most_cells =
      std::min(most_cells_in_all_phases, workshop_.spare_bytes() / (2 * sizeof(CellRows::Word)));
  if (all_cells > most_cells) return;
  const Cycle cycle{identity.motion.period.get_si(),
                    {identity.motion.dx.get_si(), identity.motion.dy.get_si()}};
  const Rule& rule = workshop_.rule();
  const RowStepper& stepper = workshop_.separator().stepper();
  run_.go_to(0);
  const int parity = run_.parity();
  std::vector<CellRows> phases{run_.rows()};
  // On a bounded grid, the edges may have played a part in the period.
  const bool needs_no_edge =
      !is_bounded(rule.grid()) || cycle_of(stepper, phases[0], parity, cycle.period) == cycle;
  for (double cells = 0; std::ssize(phases) <= cycle.period;) {
    if (!needs_no_edge) run_.advance(1);
    phases.push_back(
        needs_no_edge
            ? stepper.after(phases.back(), static_cast<int>(parity + phases.size() + 1) % 2, 1)
            : run_.rows());
    cells += static_cast<double>(phases.back().words().size());
    if (cells > most_cells) return;
  }
  identity.statistics = statistics_of(phases, cycle.moves());
  if (!needs_no_edge) return;
  add_plane_statistics(*identity.statistics, phases, parity, rule, stepper);

  const CellBox box = phases[0].box();
  if (stepper.symmetries().size() == all_orientations.size() && all_cells <= most_cells_to_name &&
      std::max(box.width, box.height) <= longest_side_to_name) {
    constexpr CodeLimits none{std::numeric_limits<std::int64_t>::max(), SIZE_MAX};
    identity.apgcode = object_code(stepper, phases[0], parity, cycle.period, cycle.moves(), none);
  }
}

}  // namespace swarlife::inline analysis
