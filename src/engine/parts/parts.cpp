#include "engine/parts/parts.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "support/numbers.hpp"
#include "support/stop.hpp"
#include "swarlife/pieces.hpp"

namespace swarlife {
namespace {

using Group = Envelope::Group;

/// Within this, the engines and a Path can count in 64 bits.
constexpr int widest_part_bits = 50;

/// In cells, from its ship.
constexpr std::int64_t furthest_spark = 64;

/// A spark that a ship had dropped before the watch may lie clear of its trail, but the ship comes
/// back only with it. So a group that died out joins the nearest that did not.
void adopt_sparks(std::vector<Group>& groups, std::int64_t reach) {
  const auto lives_on = [](const Group& group) { return !group.last.empty(); };
  const auto sparks = std::partition(groups.begin(), groups.end(), lives_on);
  std::vector<CellBox> starts;
  for (const Group& ship : std::span(groups.begin(), sparks))
    starts.push_back(box_around(ship.first));
  for (Group& spark : std::span(sparks, groups.end())) {
    stop_point();
    const auto gap = [&](const CellBox& box) {
      const CellBox both = hull(box, spark.box);
      return std::max(both.width - box.width - spark.box.width,
                      both.height - box.height - spark.box.height);
    };
    const auto nearest = std::ranges::min_element(starts, {}, gap);
    if (nearest == starts.end() || gap(*nearest) > reach) continue;
    Group& ship = groups[nearest - starts.begin()];
    ship.box = hull(ship.box, spark.box);
    ship.area += std::exchange(spark.area, 0);
    ship.first.insert(ship.first.end(), spark.first.begin(), spark.first.end());
  }
  std::erase_if(groups, [](const Group& group) { return group.area == 0; });
}

}  // namespace

Parts::Parts(const EngineSettings& settings, BigInt generation, Box box)
    : runner_(settings, generation),
      range_(settings.rule.range()),
      generation_(std::move(generation)),
      box_(std::move(box)) {}

std::optional<Parts> Parts::prove(const Pattern& cells, const BigInt& generation,
                                  const EngineSettings& settings, const Watchfulness& watches_on,
                                  const Patience& patience, double most_left) {
  const Box box = cells.bounding_box().value_or(Box{});
  if (bit_length(box.width + box.height) > widest_part_bits) return std::nullopt;
  Parts found(settings, generation, box);
  const Pattern start = cells.translated(-box.x, -box.y);
  if (start.empty()) return std::nullopt;
  const bool is_proved = watches_on(0) ? found.find_groups(start, watches_on, patience, most_left)
                                       : found.find_whole(start, patience);
  return is_proved ? std::optional(std::move(found)) : std::nullopt;
}

bool Parts::find_whole(const Pattern& cells, const Patience& patience) {
  const CellBox box{0, 0, box_.width.get_si(), box_.height.get_si()};
  // No watch has shown how far it swells. With nothing to meet, its path need not be exact, and
  // odd generations cost an engine several times more.
  const std::optional<Path> path =
      runner_.path_of(cells, grown(box, box.width + box.height), 2, PartRunner::longest_period,
                      [&] { return patience(0); });
  if (path) cycle_of_whole_ = path->cycle();
  rest_ = cells;
  return path.has_value();
}

/// Whether the groups are still as many once the envelope has a whole period of each part that
/// stays in place.
bool Parts::stay_apart(std::size_t groups, Envelope& envelope) {
  for (const Part& part : parts_) {
    const auto& [cells, cycle] = part.objects[0];
    if (cycle.moves() || cycle.period <= watched_) continue;
    const auto within_period = [period = cycle.period](std::int64_t time) { return time < period; };
    runner_.watch(Pattern::from_cell_states(cells), within_period, envelope);
  }
  return envelope.groups(range_ * contact_reach).size() == groups;
}

/// Makes the records, and returns the first meeting. An oscillator whose whole period was in the
/// envelope has been in every cell that it will ever be in, so it counts as a still thing.
std::int64_t Parts::track(std::int64_t watched_in_place) {
  tracker_ = Tracker(range_, watched_);
  std::int64_t first = no_contact;
  for (const auto& [objects, path] : parts_) {
    stop_point();
    const Cycle& cycle = objects[0].cycle;
    const bool is_still = !cycle.moves() && cycle.period <= watched_in_place;
    const Tracker::Id id = tracker_.add(is_still ? Path::still(path.box_at(0)) : path);
    first = std::min(first, tracker_.find_meeting(id, watched_));
    tracker_.resume(id, 0);
  }
  return first;
}

bool Parts::find_groups(const Pattern& cells, const Watchfulness& watches_on,
                        const Patience& patience, double most_left) {
  Envelope envelope;
  // The trails of ships grow for as long as the watch lasts.
  const auto has_room_and_time = [&](std::int64_t time) {
    return (time == 0 || envelope.bytes_when_listed() < runner_.memory()) && watches_on(time);
  };
  watched_ = runner_.watch(cells, has_room_and_time, envelope);
  std::vector<Group> groups = envelope.groups(range_ * contact_reach, cells, runner_.cells());
  const std::size_t group_count = groups.size();
  double area = 0;
  for (const Group& group : groups) area += static_cast<double>(group.area);
  const auto share_of = [&](const Group& group) { return static_cast<double>(group.area) / area; };
  // Most periods divide the watch, and those groups need not be run again.
  double known = 1 / area;
  std::erase_if(groups, [&](const Group& group) {
    if (group.first != group.last) return false;
    parts_.push_back({{{group.first, {watched_}}}, Path::still(group.box)});
    known += share_of(group);
    return true;
  });
  adopt_sparks(groups, range_ * furthest_spark);
  bool has_time = true;
  const auto goes_on = [&] { return has_time = has_time && patience(known); };
  // The largest is the likeliest to fail.
  std::ranges::sort(groups, std::greater(), &Group::area);
  std::vector<CellState> rest;
  for (const Group& group : groups) {
    if (std::optional<Part> part =
            has_time ? runner_.part_of(group, watched_, goes_on) : std::nullopt) {
      parts_.push_back(*std::move(part));
      known += share_of(group);
      continue;
    }
    if (most_left -= share_of(group); most_left < 0) return false;
    rest.insert(rest.end(), group.first.begin(), group.first.end());
  }
  rest_ = Pattern::from_cell_states(rest);
  std::int64_t meeting = track(watched_);
  // The box of a slow oscillator may overlap a neighbour that its cells never come near.
  const auto is_slow = [&](const Part& part) {
    return !part.path.cycle().moves() && part.path.period > watched_;
  };
  if (meeting != no_contact && std::ranges::any_of(parts_, is_slow) && goes_on() &&
      stay_apart(group_count, envelope)) {
    meeting = track(no_contact);
  }
  if (!rest.empty()) meeting = 0;
  if (meeting != no_contact) horizon_ = generation_ + meeting;
  return true;
}

Pattern Parts::moved_on(const Pattern& cells, const Cycle& cycle, const BigInt& generation) {
  const BigInt time = generation - generation_;
  const BigInt periods = time / cycle.period;
  return runner_.after(cells, floor_mod(time, cycle.period))
      .translated(box_.x + periods * cycle.move.x, box_.y + periods * cycle.move.y);
}

// The parts of one cycle are run as one.
Pattern Parts::cells_of(std::span<const Tracker::Id> ids, const BigInt& generation) {
  std::map<std::tuple<std::int64_t, std::int64_t, std::int64_t>, std::vector<CellState>> by_cycle;
  for (const Tracker::Id id : ids) {
    for (const auto& [cells, cycle] : parts_[id].objects) {
      std::vector<CellState>& all = by_cycle[{cycle.period, cycle.move.x, cycle.move.y}];
      all.insert(all.end(), cells.begin(), cells.end());
    }
  }
  std::vector<Pattern> placed;
  for (const auto& [cycle, cells] : by_cycle) {
    const auto [period, dx, dy] = cycle;
    placed.push_back(moved_on(Pattern::from_cell_states(cells), {period, {dx, dy}}, generation));
  }
  return united(std::move(placed));
}

Pattern Parts::at(const BigInt& generation) {
  if (cycle_of_whole_) return moved_on(rest_, *cycle_of_whole_, generation);
  std::vector<Tracker::Id> all(parts_.size());
  std::iota(all.begin(), all.end(), 0);
  return cells_of(all, generation) | rest();
}

}  // namespace swarlife
