#include "engine/parts/parts.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "engine/cycle_finder.hpp"
#include "engine/registry.hpp"
#include "pattern/cell_hash.hpp"
#include "support/numbers.hpp"
#include "support/stop.hpp"
#include "swarlife/pieces.hpp"

namespace swarlife {
namespace {

/// Within these, the engines and a Path can count in 64 bits.
constexpr int widest_part_bits = 50;
constexpr std::int64_t longest_part_period = 1 << 24;

/// Nearly all ships have a shorter period.
constexpr std::int64_t longest_brief_run = 128;

/// `boxes` are those of one period.
std::optional<Path> path_through(std::span<const CellBox> boxes, Cell move) {
  const std::int64_t period = std::ssize(boxes);
  const std::int64_t furthest = std::max(end_x(boxes[0]), end_y(boxes[0]));
  if (furthest > (std::int64_t{1} << 60) / period) return std::nullopt;
  Path path = Path::from(top_left(boxes[0]), move, period);
  for (std::int64_t time = 0; time < period; ++time) path.include(boxes[time], time);
  return path;
}

/// Enough of a generation to tell that another is most likely the same cells, wherever they lie.
struct Likeness {
  BigInt population;
  CellBox box;
  std::uint64_t hash = 0;

  [[nodiscard]] bool matches(const BigInt& cells, const CellBox& now, Engine& engine) const {
    return cells == population && now.width == box.width && now.height == box.height &&
           engine.hash() == cell_hash::moved(hash, top_left(now) - top_left(box));
  }
};

CellBox box_around(std::span<const CellState> cells) {
  CellBox box;
  for (const CellState& cell : cells) box = hull(box, {cell.x, cell.y, 1, 1});
  return box;
}

/// The simplest velocity that explains how far a group has gone, give or take its sparks. A longer
/// watch allows for larger ones, and still tells more velocities apart.
Cycle likely_velocity(const Envelope::Group& group, std::int64_t watched) {
  const auto size_of_sparks = static_cast<std::int64_t>(std::sqrt(watched));
  const Cell gone = middle_of(box_around(group.last)) - middle_of(box_around(group.first));
  for (std::int64_t period = 1; !group.last.empty(); ++period) {
    const auto nearest = [&](std::int64_t cells) {
      return floor_div(2 * cells * period + watched, 2 * watched);
    };
    const Cell move{nearest(gone.x), nearest(gone.y)};
    if (length_of(watched * move - period * gone) <= size_of_sparks * period) return {period, move};
  }
  return {};
}

std::unique_ptr<Engine> make_probe(EngineSettings settings) {
  settings.threads = 1;
  const auto suits = [&](const EngineEntry& entry) {
    return entry.gait == Gait::steady && entry.domain.holds(settings.rule);
  };
  return std::ranges::find_if(engine_entries(), suits)->make(settings);
}

}  // namespace

Parts::Parts(const EngineSettings& settings, BigInt generation, Box box)
    : probe_(make_probe(settings)),
      range_(settings.rule.range()),
      generation_(std::move(generation)),
      box_(std::move(box)) {}

void Parts::advance_probe(std::int64_t generations) {
  probe_->advance_to(probe_->generation() + generations, [](double /*partial*/) {
    stop_point();
    return true;
  });
}

/// Returns its length. The envelope is that seen from a frame which moves at the given velocity.
std::int64_t Parts::watch(const Pattern& cells, const Watchfulness& watches_on, Envelope& envelope,
                          const Cycle& frame) {
  probe_->load(cells, generation_);
  for (std::int64_t time = 0;; ++time) {
    if (frame.moves()) {
      // An engine would leave out the cells that sleep, which in this frame move.
      envelope.add(probe_->view(), {floor_div(time * frame.move.x, frame.period),
                                    floor_div(time * frame.move.y, frame.period)});
    } else {
      probe_->add_cells_to(envelope);
    }
    if (time % 2 == 0 && !watches_on(time)) return time;
    advance_probe(1);
  }
}

std::optional<Path> Parts::path_of(const Pattern& cells, const CellBox& watched_box, int stride,
                                   std::int64_t longest, const GoesOn& goes_on) {
  // What outgrows the box in which it was watched by so much is a gun, a puffer or chaos.
  const std::int64_t largest = (watched_box.width + watched_box.height) * 9 / 8 + 64;
  probe_->load(cells, generation_);
  const Footprint first = probe_->footprint();
  std::vector<CellBox> boxes{to_cell_box(first.bounding_box.value()).value()};
  const Likeness start{first.population, boxes[0], probe_->hash()};
  CycleFinder<Likeness> other_cycle(stride * 16);
  const int cycle_of_rule = probe_->settings().rule.alternates() ? 2 : 1;
  const auto room = static_cast<std::int64_t>(probe_->settings().memory / (3 * sizeof(CellBox)));
  for (std::int64_t time = stride; time <= std::min(longest, room); time += stride) {
    advance_probe(stride);
    const Footprint now = probe_->footprint();
    if (!now.bounding_box || (time % 16 == 0 && !goes_on())) break;
    const CellBox box = to_cell_box(*now.bounding_box).value();
    if (box.width + box.height > largest) break;
    boxes.resize(time, box);
    if (time % cycle_of_rule == 0) {
      const Cell move = top_left(box) - top_left(start.box);
      if (start.matches(now.population, box, *probe_) &&
          probe_->pattern() == cells.translated(move.x, move.y)) {
        return path_through(boxes, move);
      }
      // Debris that has settled will never be as it was at the start.
      const std::optional<Likeness>& landmark = other_cycle.landmark();
      if (landmark && landmark->matches(now.population, box, *probe_)) break;
      other_cycle.pass(time, [&] { return Likeness{now.population, box, probe_->hash()}; });
    }
    boxes.push_back(box);
  }
  return std::nullopt;
}

std::optional<Parts::Part> Parts::object_of(const Group& group, std::int64_t longest,
                                            const GoesOn& goes_on) {
  const std::optional<Path> path =
      path_of(Pattern::from_cell_states(group.first), group.box, 1, longest, goes_on);
  if (!path) return std::nullopt;
  return Part{{{group.first, path->cycle()}}, *path};
}

// Ships that fly in each other's trails are one group, whose period may be the product of theirs.
// Seen from a frame that flies with them they are oscillators, and leave no trails.
std::optional<Parts::Part> Parts::part_of(const Group& group, const GoesOn& goes_on) {
  const Cycle frame = likely_velocity(group, watched_);
  if (!frame.moves()) return object_of(group, longest_part_period, goes_on);
  // A generation of these runs costs several of the first watch.
  const std::int64_t brief = std::max(std::min(watched_, longest_brief_run), watched_ / 8);
  if (std::optional<Part> ship = object_of(group, brief, goes_on); ship || !goes_on()) return ship;
  const Pattern cells = Pattern::from_cell_states(group.first);
  Envelope envelope;
  const auto watches_on = [&](std::int64_t time) {
    return time < brief && (time % 16 != 0 || goes_on());
  };
  if (watch(cells, watches_on, envelope, frame) < brief) return std::nullopt;
  const std::vector<Group> ships = envelope.groups(range_ * contact_reach, cells);
  if (ships.size() == 1) return object_of(group, longest_part_period, goes_on);
  // The tracker must not take all their relative phases to have been watched.
  const std::int64_t turns = watched_ / frame.period + 1;
  Part file{{}, Path::from(top_left(ships[0].box), turns * frame.move, turns * frame.period)};
  for (const Group& ship : ships) {
    std::optional<Part> own = ship.first.empty() ? std::nullopt : object_of(ship, brief, goes_on);
    if (!own || !own->path.cycle().has_velocity_of(frame))
      return object_of(group, longest_part_period, goes_on);
    file.objects.push_back(std::move(own->objects[0]));
    file.path.include(grown(ship.box, 1), 0);
  }
  return file;
}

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
  const std::optional<Path> path = path_of(cells, grown(box, box.width + box.height), 2,
                                           longest_part_period, [&] { return patience(0); });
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
    watch(Pattern::from_cell_states(cells), within_period, envelope);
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
    return (time == 0 || envelope.bytes_when_listed() < probe_->settings().memory) &&
           watches_on(time);
  };
  watched_ = watch(cells, has_room_and_time, envelope);
  std::vector<Group> groups = envelope.groups(range_ * contact_reach, cells, probe_->pattern());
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
  bool has_time = true;
  const auto goes_on = [&] { return has_time = has_time && patience(known); };
  // The largest is the likeliest to fail.
  std::ranges::sort(groups, std::greater(), &Group::area);
  std::vector<CellState> rest;
  for (const Group& group : groups) {
    if (std::optional<Part> part = has_time ? part_of(group, goes_on) : std::nullopt) {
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
  probe_->load(cells, generation_);
  advance_probe(floor_mod(time, cycle.period));
  return probe_->pattern().translated(box_.x + periods * cycle.move.x,
                                      box_.y + periods * cycle.move.y);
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
