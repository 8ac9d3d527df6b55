#include "analysis/loose_ships.hpp"

#include <utility>

namespace swarlife::inline analysis {
namespace {

constexpr std::int64_t longest_loose_period = 1024;

}  // namespace

std::optional<Forecast> forecast_of_whole(Separator& separator, const CellRows& cells, int parity) {
  constexpr std::int64_t most_cells = 5000;
  Ash ash;
  if (cells.empty() || cells.population() > most_cells ||
      !separator.add_cluster(cells, parity, longest_loose_period, ash)) {
    return std::nullopt;
  }
  return Forecast(separator.stepper(), std::move(ash.objects));
}

std::vector<PlacedShape> objects_at(Separator& separator, const Forecast& forecast,
                                    std::int64_t time, int parity) {
  Ash ash;
  for (const PlacedShape& object : forecast.objects()) {
    separator.add_cluster(cells_of({&object, 1}, separator.stepper(), time), parity,
                          object.shape->period, ash);
  }
  return std::move(ash.objects);
}

bool follows(const Forecast& forecast, CellRows cells, int parity) {
  const BigInt period = forecast.common_period();
  if (period > longest_loose_period) return false;
  for (std::int64_t time = 0; cells == forecast.cells_at(time); ++time, parity ^= 1) {
    if (period == time) return true;
    cells = forecast.stepper().after(cells, parity, 1);
  }
  return false;
}

std::optional<Scene> with_whole_ships(Separator& separator, const Scene& scene,
                                      const CellRows& later, const Cycle& cycle) {
  for (const CellRows& group : scene.ash.restless) {
    const CellRows moved = group.moved(cycle.move);
    if (!(moved - later.cropped(moved.box())).empty()) return std::nullopt;
  }
  const CellRows added = later - scene.cells.moved(cycle.move) -
                         cells_of(scene.ash.objects, separator.stepper(), cycle.period);
  const std::optional<Forecast> oldest = forecast_of_whole(separator, added, scene.parity);
  if (!oldest || oldest->objects()[0].shape->has_velocity_of(cycle)) return std::nullopt;

  // As the core sees it, each ship is where the one before it was a period ago.
  Scene whole{scene.cells, scene.parity, scene.window};
  for (std::int64_t younger = 0;; ++younger) {
    const std::int64_t time = -(younger + 1) * cycle.period;
    const Cell move = younger * cycle.move;
    const CellRows copy = oldest->cells_at(time).moved(move);
    if (!(copy - scene.cells.cropped(copy.box())).empty()) break;
    append_moved(whole.ash.objects, objects_at(separator, *oldest, time, scene.parity), move);
  }
  const CellRows stream = cells_of(whole.ash.objects, separator.stepper(), 0);
  const auto keep_rest_of = [&](const CellRows& group) {
    CellRows rest = group - stream.cropped(group.box());
    if (!rest.empty()) whole.ash.restless.push_back(std::move(rest));
  };
  for (const CellRows& group : scene.ash.restless) keep_rest_of(group);
  for (const PlacedShape& object : scene.ash.objects) {
    const CellRows cells = object.shape->cells.moved(object.corner);
    if ((cells & stream.cropped(cells.box())).empty()) {
      whole.ash.objects.push_back(object);
    } else {
      keep_rest_of(cells);
    }
  }
  if (whole.ash.restless.empty()) return std::nullopt;
  return whole;
}

}  // namespace swarlife::inline analysis
