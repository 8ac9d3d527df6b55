#include "experiments/catalysis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/budget.hpp"
#include "support/stop.hpp"
#include "swarlife/error.hpp"

namespace swarlife::inline experiments {
namespace {

constexpr int most_catalysis_generations = 100'000;
constexpr std::int64_t widest_catalyst_area = 1 << 20;

const CatalyseOptions& checked_catalysis(const CatalyseOptions& asked) {
  if (asked.active.pattern.empty()) throw Error("the active pattern is empty");
  if (asked.catalysts.empty()) throw Error("there is no catalyst to try");
  if (asked.area && is_empty(*asked.area)) throw Error("the area is empty");
  if (asked.count < 1) throw Error("the count of catalysts must be at least 1");
  if (asked.absence < 0) throw Error("the absence cannot be negative");
  if (asked.rest < 1 || asked.rest > asked.generations) {
    throw Error("the rest must be from 1 to the number of generations");
  }
  if (asked.generations > most_catalysis_generations) {
    throw Error("a catalyst search runs for at most 100,000 generations");
  }
  return asked;
}

CatalystShape catalyst_shape(const Pattern& pattern, std::bitset<4> is_still_at, const Rule& rule,
                             std::uint64_t memory) {
  const CellList cells = listed_cells(pattern, rule);
  CatalystShape shape{pattern, Body(cells, rule.range(), memory),
                      Body(cells, 2 * rule.range(), memory), cells, is_still_at};
  for (const auto [x, y] : shape.room.reached_cells()) {
    if (!pattern.alive(x, y)) shape.expected.push_back({x, y, 0});
  }
  return shape;
}

std::vector<CatalystShape> catalyst_shapes(const CatalyseOptions& asked, std::uint64_t memory) {
  const Rule& rule = asked.active.rule;
  Universe universe({}, rule, 0, {.threads = 1, .memory = memory});
  const auto is_still = [&](const Pattern& pattern) {
    universe.load(pattern);
    // Twice, since odd generations may have another rule.
    universe.advance(1);
    if (universe.pattern() != pattern) return false;
    universe.advance(1);
    return universe.pattern() == pattern;
  };
  std::vector<CatalystShape> shapes;
  for (std::size_t i = 0; i < asked.catalysts.size(); ++i) {
    const Pattern catalyst = asked.catalysts[i].under(rule);
    if (catalyst.empty() || !is_still(catalyst)) {
      throw Error(fmt::format("catalyst {} is no still life of {}", i + 1, rule.text()));
    }
    for (const Orientation orientation : all_orientations) {
      const Pattern turned = at_origin(catalyst.oriented(orientation));
      if (std::ranges::count(shapes, turned, &CatalystShape::pattern) != 0) continue;
      std::bitset<4> is_still_at;
      for (int place = 0; place < 4; ++place) {
        is_still_at[place] = is_still(turned.translated(place % 2, place / 2));
      }
      if (is_still_at.any()) shapes.push_back(catalyst_shape(turned, is_still_at, rule, memory));
    }
  }
  return shapes;
}

CellBox box_of_rooms(std::span<const CatalystShape> shapes) {
  CellBox box;
  for (const CatalystShape& shape : shapes) box = hull(box, shape.room.reached_box());
  return box;
}

CellBox reachable_area(const CatalyseOptions& asked, const CellBox& room) {
  const std::int64_t reach = std::int64_t{asked.generations} * asked.active.rule.range() +
                             std::max(room.width, room.height);
  const Box cone = grown(asked.active.pattern.bounding_box().value(), reach);
  const std::optional<CellBox> area = to_cell_box(intersection(asked.area.value_or(cone), cone));
  if (!area || std::max(area->width, area->height) > widest_catalyst_area) {
    throw Error("the area must lie within 2^61 cells of the origin and be at most 2^20 across");
  }
  return *area;
}

CellBox rooms_over(const CellBox& area, const CellBox& room) {
  return {area.x + room.x, area.y + room.y, area.width + room.width - 1,
          area.height + room.height - 1};
}

Body active_within(const CatalyseOptions& asked, const CellBox& rooms, std::uint64_t memory) {
  const Rule& rule = asked.active.rule;
  const Box cone = grown(to_box(rooms), asked.generations * rule.range());
  const Pattern cells = asked.active.pattern.cropped(cone).under(rule);
  require_memory("the active pattern", cells.population().get_d() * sizeof(CellState), memory);
  return {listed_cells(cells, rule), 2 * rule.range(), memory};
}

}  // namespace

Catalysis::Catalysis(const CatalyseOptions& asked, std::uint64_t memory)
    : options(checked_catalysis(asked)),
      shapes(catalyst_shapes(asked, memory)),
      any_room(box_of_rooms(shapes)),
      area(reachable_area(asked, any_room)),
      rooms(rooms_over(area, any_room)),
      active(active_within(asked, rooms, memory)) {}

bool Catalysis::is_present(const Placement& place, const CellList& frame) const {
  const Body& shape = shapes[place.shape].room;
  const Cell offset = corner(place);
  auto wanted = shape.cells().begin();
  for (const CellState& cell : frame) {
    const Cell own = Cell{cell.x, cell.y} - offset;
    if (!shape.reaches(own)) continue;
    if (wanted == shape.cells().end() || *wanted++ != CellState{own.x, own.y, cell.state}) {
      return false;
    }
  }
  return wanted == shape.cells().end();
}

Branch Branch::with(const Touch& touch, const Catalysis& job) const {
  Branch child{.placed = placed, .first = touch.generation - 1};
  child.placed.push_back(touch);
  Moment& moment = child.moments.emplace_back(at(child.first));
  append_moved(moment.cells, job.shapes[touch.place.shape].room.cells(), job.corner(touch.place));
  moment.recoveries.emplace_back();
  return child;
}

bool Branch::add_moment(CellList cells, const Catalysis& job) {
  moments.push_back({std::move(cells), moments.back().recoveries});
  Moment& now = moments.back();
  for (std::size_t i = 0; i < placed.size(); ++i) {
    const Placement& place = placed[i].place;
    Recovery& recovery = now.recoveries[i];
    if (!recovery.is_done() &&
        !recovery.note(job.is_present(place, now.cells), last(), job.options)) {
      failing = place;
    }
  }
  return !failing;
}

CellBox Branch::useful_places(int generation, const Catalysis& job) const {
  if (!failing || std::ssize(placed) + 1 < job.options.count) return job.rooms;
  // The last catalyst has no other to help it, so its own effect must arrive in time.
  return grown(job.room(*failing),
               std::int64_t{last() - generation} * job.options.active.rule.range());
}

bool Branch::may_add(const Touch& touch, const Catalysis& job) const {
  const Placement& place = touch.place;
  for (const Branch* branch = this; branch->parent; branch = branch->parent.get()) {
    const auto& earlier = branch->parent->touched_in;
    const auto found = earlier.find(place);
    if (found != earlier.end() && Touch{found->second, place} <= branch->placed.back())
      return false;
  }
  const Body& cells = job.shapes[place.shape].room;
  const Cell corner = job.corner(place);
  return !job.active.reaches(cells, corner) &&
         std::ranges::none_of(placed, [&](const Touch& other) {
           return job.shapes[other.place.shape].clearance.reaches(cells,
                                                                  corner - job.corner(other.place));
         });
}

void Trials::explore(Branch& branch) {
  const std::uint64_t memory = memory_ / (job_.options.count + 1);
  const int range = job_.options.active.rule.range();
  start(branch.moments[0].cells, branch.first);
  double bytes = 0;
  for (bool goes_on = true; goes_on && branch.last() < job_.last_touch();) {
    const std::int64_t remaining = job_.options.generations - branch.last() - 1;
    CellList cells = advance(grown(job_.rooms, remaining * range));
    bytes += static_cast<double>(cells.capacity() * sizeof(CellState));
    require_memory("the run of the active pattern", bytes, memory);
    goes_on = branch.add_moment(std::move(cells), job_);
    if (branch.moments.size() % 16 == 0) stop_point();
  }
  branch.touches = find_touches(branch);
  std::ranges::sort(branch.touches);
  if (std::ssize(branch.placed) + 1 == job_.options.count) return;
  for (const Touch& touch : branch.touches) branch.touched_in[touch.place] = touch.generation;
}

}  // namespace swarlife::inline experiments
