#include "analysis/ending.hpp"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "analysis/grid_ash.hpp"
#include "analysis/lifespan.hpp"
#include "analysis/object_code.hpp"
#include "analysis/statistics.hpp"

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

void add_objects(Identity& identity, const Forecast& forecast, std::int64_t time, bool with_cells) {
  identity.objects = counts_of(forecast.objects());
  if (!with_cells) return;
  std::vector<std::pair<CellBox, const Shape*>> places;
  std::vector<CellRows::Word> ships;
  std::vector<CellRows::Word> words;
  for (const PlacedShape& object : forecast.objects()) {
    words.clear();
    object.add_words(forecast.stepper(), time, words);
    CellBox box;
    for (const CellRows::Word& word : words) box = hull(box, word.box());
    places.emplace_back(box, object.shape.get());
    if (identity.escaping != 0 && object.shape->moves())
      ships.insert(ships.end(), words.begin(), words.end());
  }
  std::ranges::sort(places, {}, [](const auto& place) {
    return std::tie(place.first.y, place.first.x, place.second->apgcode);
  });
  for (const auto& [box, shape] : places) {
    identity.placed_objects.push_back(
        {shape->apgcode, to_box(box), {shape->period, shape->move.x, shape->move.y}});
  }
  identity.escaping_ships = CellRows::from_words(ships).pattern();
}

/// The most words in all phases of a pattern that repeats, if its facts are to be worked out.
double most_words_for_facts(const RuleTools& tools) {
  return std::min(most_cells_in_all_phases, tools.spare_bytes() / (2 * sizeof(CellRows::Word)));
}

bool may_get_facts(const Identity& identity, const RuleTools& tools) {
  return identity.repeats() && identity.motion.period.get_d() * identity.population.get_d() <=
                                   most_words_for_facts(tools);
}

/// The statistics and the apgcode. If the edges of a grid play a part, `next_on_grid` gives the
/// generations after `first`.
void add_facts_of_repeat(Identity& identity, const RuleTools& tools, const RowStepper& stepper,
                         CellRows first, int parity,
                         const std::function<CellRows()>& next_on_grid = {}) {
  const std::int64_t period = identity.motion.period.get_si();
  const double most_words = most_words_for_facts(tools);
  std::vector<CellRows> phases{std::move(first)};
  std::int64_t cells = 0;
  for (double words = 0; std::ssize(phases) <= period;) {
    phases.push_back(
        next_on_grid
            ? next_on_grid()
            : stepper.after(phases.back(), static_cast<int>(parity + phases.size() + 1) % 2, 1));
    words += static_cast<double>(phases.back().words().size());
    cells += phases.back().population();
    if (words > most_words) return;
  }
  identity.statistics = statistics_of(phases, identity.motion.moves());
  if (next_on_grid) return;
  add_plane_statistics(*identity.statistics, phases, parity, stepper);
  const CellBox box = phases[0].box();
  if (cells <= most_cells_to_name && std::max(box.width, box.height) <= longest_side_to_name) {
    identity.apgcode =
        object_code(stepper, phases[0], parity, period, identity.motion.moves(), no_code_limits);
  }
}

Identity dead_from(std::int64_t time) {
  return {.kind = Kind::dies,
          .proven = true,
          .generation = time,
          .lifespan = time,
          .objects = ObjectCounts{}};
}

}  // namespace

Identity identity_of(const RuleTools& tools, const Forecast& forecast, std::int64_t end,
                     const Lifespan& lifespan, int parity, bool with_cells) {
  if (forecast.objects().empty()) return dead_from(lifespan.by_cells);
  std::optional<Motion> motion = forecast.common_motion();
  const bool moves_as_one = motion.has_value();
  Identity identity = periodic_from(
      lifespan, motion ? *std::move(motion) : Motion{forecast.common_period()}, moves_as_one);
  identity.ash_period = forecast.fixed_period();
  if (!moves_as_one) {
    identity.escaping = std::ranges::count_if(
        forecast.objects(), [](const PlacedShape& object) { return object.shape->moves(); });
  }
  add_objects(identity, forecast, lifespan.by_cells - end, with_cells);
  if (with_cells) identity.ash = forecast.cells_at(lifespan.by_cells - end).pattern();
  if (may_get_facts(identity, tools))
    add_facts_of_repeat(identity, tools, forecast.stepper(), forecast.cells_at(-end), parity);
  return identity;
}

Identity ending_in_objects(const RuleTools& tools, Run& run, const Forecast& forecast,
                           bool with_cells) {
  const std::int64_t end = run.time();
  const int first_parity = static_cast<int>((run.parity() + end) % 2);
  return identity_of(tools, forecast, end, lifespan_of(run, forecast), first_parity, with_cells);
}

Identity ending_in_cycle(RuleTools& tools, Run& run, bool with_cells) {
  const WholeCycle cycle = whole_cycle_of(run, tools.spare_bytes());
  Identity identity = periodic_from(cycle.lifespan, cycle.motion, true);
  if (!cycle.motion.moves()) identity.ash_period = cycle.motion.period;
  run.go_to(cycle.lifespan.by_population);
  identity.population = run.population();  // In full, not as a residue.
  run.go_to(cycle.lifespan.by_cells);
  if (with_cells) identity.ash = run.universe().pattern();
  if (!tools.has_objects() || !run.fits_in_rows(tools.spare_bytes())) return identity;

  const CellRows cells = run.rows();
  const std::int64_t period = cycle.motion.period.get_si();
  const auto patience = static_cast<std::int64_t>(
      std::min(static_cast<double>(period), most_cells_in_all_phases / run.population().get_d()));
  const Grid& grid = tools.rule().grid();
  std::optional<Forecast> objects;
  if (is_bounded(grid)) {
    objects = objects_on_grid(tools.separator(), grid, cells, run.parity(), period, patience);
  } else {
    // The parts of a great oscillator may have far shorter periods than the whole.
    objects = forecast_of(tools.separator(), cells, run.parity(), patience, patience);
    if (objects && !objects->common_motion()) objects.reset();
  }
  if (objects) add_objects(identity, *objects, 0, with_cells);
  if (!may_get_facts(identity, tools)) return identity;
  const RowStepper& stepper = tools.separator().stepper();
  const Cycle own{period, {cycle.motion.dx.get_si(), cycle.motion.dy.get_si()}};
  std::function<CellRows()> next_on_grid;
  if (is_bounded(grid) && cycle_of(stepper, cells, run.parity(), period) != own) {
    next_on_grid = [&run] {
      run.advance(1);
      return run.rows();
    };
  }
  add_facts_of_repeat(identity, tools, stepper, cells, run.parity(), next_on_grid);
  return identity;
}

Identity ending_in_death(Run& run) {
  run.go_to(run.samples().last_unlike([](std::int64_t) { return 0; }));
  while (run.population() != 0) run.advance(1);
  return dead_from(run.time());
}

}  // namespace swarlife::inline analysis
