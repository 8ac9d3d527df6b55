#include "analysis/emission.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/forecast.hpp"
#include "analysis/loose_ships.hpp"

namespace swarlife::inline analysis {
namespace {

/// One period's output.
struct Emission {
  Forecast gone;   // At the start of the period.
  Forecast fresh;  // At its end,
  CellRows rest;   // when these are all the cells but the kept ones,
  Path reach;      // and the box around the core goes this way.
};

/// A short window keeps crossing streams apart, but larger ships hold together only in a long one.
std::optional<Forecast> objects_of(Separator& separator, const Scene& scene,
                                   const CellRows& cells) {
  constexpr std::int64_t short_window = 4;
  std::optional<Forecast> objects =
      forecast_of(separator, cells, scene.parity, short_window, scene.window);
  return objects ? objects
                 : forecast_of(separator, cells, scene.parity, scene.window, scene.window);
}

std::optional<Emission> emission_of(Separator& separator, const Scene& scene, const CellRows& later,
                                    const Cycle& cycle, std::int64_t margin) {
  const CellBox reach = grown(core_of(scene, cycle), margin);
  const Path path = Path::periodic(reach, cycle.move, cycle.period, 0);
  std::vector<PlacedShape> leaving;
  std::int64_t largest = 0;
  for (const PlacedShape& object : scene.ash.objects) {
    if (first_contact(path_of(object), path, 0) != no_contact) continue;
    leaving.push_back(object);
    largest = std::max({largest, object.shape->extent.width, object.shape->extent.height});
  }
  const Forecast gone(separator.stepper(), std::move(leaving));
  const CellRows kept = scene.cells - gone.cells_at(0);
  CellRows rest = later - kept.moved(cycle.move);
  const CellRows old = gone.cells_at(cycle.period);
  const CellRows fresh = rest - old;
  const CellBox near = hull(kept.box(), translated(fresh.box(), -cycle.move));
  if (fresh.empty() || !(old - rest).empty() ||
      !recurs(scene.cells, later, grown(hull(near, reach), margin + 2 * largest), cycle.move)) {
    return std::nullopt;
  }
  // An odd period is no period under B0, so the parity is still the scene's.
  std::optional<Forecast> objects = objects_of(separator, scene, fresh);
  if (!objects) objects = forecast_of_whole(separator, fresh, scene.parity);
  if (!objects) return std::nullopt;
  return Emission{gone, *std::move(objects), std::move(rest),
                  Path::periodic(reach, cycle.move, cycle.period, -cycle.period)};
}

/// All but the kept cells at the end of the period, as objects that run alone.
std::optional<Forecast> output_of(Separator& separator, const Scene& scene,
                                  const Emission& emission, const Cycle& cycle) {
  if (auto objects = objects_of(separator, scene, emission.rest)) return objects;
  std::vector<PlacedShape> known = objects_at(separator, emission.gone, cycle.period, scene.parity);
  known.insert(known.end(), emission.fresh.objects().begin(), emission.fresh.objects().end());
  Forecast guess(separator.stepper(), std::move(known));
  if (!follows(guess, emission.rest, scene.parity)) return std::nullopt;
  return guess;
}

struct Vector {
  double x = 0;
  double y = 0;

  Vector operator-(Vector other) const { return {x - other.x, y - other.y}; }
};

/// An object as the core sees it.
struct Ray {
  Ray(const PlacedShape& object, const Cycle& core) {
    const Path path = path_of(object);
    const auto in_cells = [](Cell cell, std::int64_t period) {
      return Vector{static_cast<double>(cell.x) / static_cast<double>(period),
                    static_cast<double>(cell.y) / static_cast<double>(period)};
    };
    least = in_cells(path.least, path.period);
    most = in_cells(path.most, path.period);
    velocity = in_cells(path.move, path.period) - in_cells(core.move, core.period);
  }

  Vector least;
  Vector most;
  Vector velocity;
};

/// Whether some sum of positive multiples of `u` and `v` lies in the box. Two convex shapes are
/// apart only if a side of one, or the direction of a mere ray, divides them.
bool cone_touches(Vector u, Vector v, Vector least, Vector most) {
  const auto dot = [](Vector a, Vector b) { return a.x * b.x + a.y * b.y; };
  // The cone lies behind each of these normals, if it lies behind them at all.
  for (const Vector normal :
       {Vector{1, 0}, Vector{-1, 0}, Vector{0, 1}, Vector{0, -1}, Vector{u.y, -u.x},
        Vector{-u.y, u.x}, Vector{v.y, -v.x}, Vector{-v.y, v.x}}) {
    // Velocities are small fractions, so anything less than this is rounding.
    constexpr double rounding = 1e-14;
    const Vector nearest{normal.x > 0 ? least.x : most.x, normal.y > 0 ? least.y : most.y};
    if (dot(normal, u) <= rounding && dot(normal, v) <= rounding &&
        dot(normal, nearest) > rounding) {
      return false;
    }
  }
  return true;
}

/// A later copy of `fresh` is one that has flown for a shorter time. So it meets `other`, which has
/// flown for time t, if it does after some time s from 0 to t; or any s, if `other` has copies too.
bool may_cross(const Ray& fresh, const Ray& other, bool other_has_copies) {
  constexpr double slack = contact_reach + 1;
  const Vector back = Vector{} - other.velocity;
  return cone_touches(back, other_has_copies ? fresh.velocity : fresh.velocity - other.velocity,
                      other.least - fresh.most - Vector{slack, slack},
                      other.most - fresh.least - Vector{-slack, -slack});
}

bool any_may_cross(const Forecast& fresh, const Forecast& others, const Cycle& core) {
  for (const PlacedShape& object : fresh.objects()) {
    const Ray ray(object, core);
    for (const PlacedShape& other : others.objects()) {
      if (!other.shape->has_velocity_of(*object.shape) &&
          may_cross(ray, Ray(other, core), &others == &fresh)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

bool recurs(const CellRows& first, const CellRows& later, const CellBox& box, Cell move) {
  return first.cropped(box).moved(move) == later.cropped(translated(box, move));
}

CellBox core_of(const Scene& scene, const Cycle& cycle) {
  CellBox core;
  for (const CellRows& group : scene.ash.restless) core = hull(core, group.box());
  for (const PlacedShape& object : scene.ash.objects) {
    if (!object.shape->has_velocity_of(cycle)) continue;
    core = hull(core, object.extent());
  }
  return core;
}

std::optional<ObjectCounts> seen_emission(Separator& separator, const Scene& scene,
                                          const CellRows& later, const Cycle& cycle,
                                          std::int64_t margin) {
  const std::optional<Emission> emission = emission_of(separator, scene, later, cycle, margin);
  return emission ? std::optional(counts_of(emission->fresh.objects())) : std::nullopt;
}

std::optional<ObjectCounts> proven_emission(Separator& separator, const Scene& scene,
                                            const CellRows& later, const Cycle& cycle) {
  const std::int64_t light = cycle.period * separator.stepper().range() + length_of(cycle.move) +
                             contact_reach * separator.stepper().range();
  const std::optional<Emission> emission = emission_of(separator, scene, later, cycle, light);
  if (!emission) return std::nullopt;
  const Forecast& fresh = emission->fresh;
  const auto comes_back = [&](const PlacedShape& object) {
    return first_contact(path_of(object), emission->reach, 0) != no_contact;
  };
  if (std::ranges::any_of(fresh.objects(), comes_back)) return std::nullopt;
  const std::optional<Forecast> all = output_of(separator, scene, *emission, cycle);
  if (!all || !all->meetings({0, no_contact}).empty() || any_may_cross(fresh, fresh, cycle) ||
      any_may_cross(fresh, *all, cycle)) {
    return std::nullopt;
  }
  return counts_of(fresh.objects());
}

}  // namespace swarlife::inline analysis
