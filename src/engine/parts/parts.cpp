#include "engine/parts/parts.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/registry.hpp"
#include "pattern/components.hpp"
#include "support/stop.hpp"
#include "swarlife/pieces.hpp"

namespace swarlife {
namespace {

/// Within these, the engines and a Path can count in 64 bits.
constexpr int widest_part_bits = 50;
constexpr std::int64_t longest_part_period = 1 << 24;

/// A cell of the envelope holds its state at the start, and above it that at the end of the watch.
constexpr int end_state_shift = 8;
constexpr int state_at_start(const CellState& cell) { return cell.state & 0xff; }
constexpr bool has_come_back(const CellState& cell) {
  return state_at_start(cell) == cell.state >> end_state_shift;
}

void add_states(std::vector<CellState>& envelope, const Pattern& cells, int shift) {
  auto next = envelope.begin();
  for (const CellState& cell : cells.cell_states()) {
    while (next->x != cell.x || next->y != cell.y) ++next;
    next->state |= cell.state << shift;
  }
}

void append_start(std::vector<CellState>& cells, std::span<const CellState> group) {
  for (const CellState& cell : group) {
    if (state_at_start(cell) != 0) cells.push_back({cell.x, cell.y, state_at_start(cell)});
  }
}

CellBox box_of_group(std::span<const CellState> group) {
  const auto [left, right] = std::ranges::minmax_element(group, {}, &CellState::x);
  return {left->x, group.front().y, right->x - left->x + 1, group.back().y - group.front().y + 1};
}

/// `boxes` are those of one period.
std::optional<Path> path_through(std::span<const CellBox> boxes, Cell move) {
  const std::int64_t period = std::ssize(boxes);
  const std::int64_t furthest = std::max(end_x(boxes[0]), end_y(boxes[0]));
  if (furthest > (std::int64_t{1} << 60) / period) return std::nullopt;
  Path path = Path::from(top_left(boxes[0]), move, period);
  for (std::int64_t time = 0; time < period; ++time) path.include(boxes[time], time);
  return path;
}

struct Course {
  Path path;
  bool is_rooted;  // It stays in place, and is known to keep away from all others that are rooted.
};

bool moves(const Path& path) { return path.move != Cell{}; }

/// A time before which no two parts come within `distance` of each other, unless they never do. All
/// are known to stay further apart than that up to the time `watched`.
std::optional<std::int64_t> earliest_meeting(std::span<const Course> courses, std::int64_t distance,
                                             std::int64_t watched) {
  std::optional<std::int64_t> earliest;
  for (const Course& one : courses) {
    if (one.is_rooted) continue;
    stop_point();
    for (const Course& other : courses) {
      if (&other >= &one && !other.is_rooted) continue;
      const Path& a = one.path;
      const Path& b = other.path;
      // Two that fly together have shown all that they can do once both are back in phase.
      if (b.period * a.move == a.period * b.move && std::lcm(a.period, b.period) <= watched)
        continue;
      const Spell near = time_in_reach(a, b, distance);
      const std::int64_t first = std::max(near.first, watched);
      if (first <= near.last) earliest = std::min(earliest.value_or(first), first);
    }
  }
  return earliest;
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
      distance_(2 * std::int64_t{settings.rule.range()}),
      generation_(std::move(generation)),
      box_(std::move(box)) {}

void Parts::advance_probe(std::int64_t generations) {
  probe_->advance_to(probe_->generation() + generations, [](double /*partial*/) {
    stop_point();
    return true;
  });
}

/// Returns its length.
std::int64_t Parts::watch(const Pattern& cells, const Watchfulness& watches_on,
                          Envelope& envelope) {
  probe_->load(cells, generation_);
  for (std::int64_t time = 0;; ++time) {
    probe_->add_cells_to(envelope);
    if (time % 2 == 0 && !watches_on(time)) return time;
    advance_probe(1);
  }
}

std::optional<Path> Parts::path_of(const Pattern& cells, const CellBox& watched_box, int stride,
                                   const std::function<bool()>& goes_on) {
  // What outgrows the box in which it was watched by so much is a gun, a puffer or chaos.
  const std::int64_t largest = (watched_box.width + watched_box.height) * 9 / 8 + 64;
  probe_->load(cells, generation_);
  const Footprint start = probe_->footprint();
  std::vector<CellBox> boxes{to_cell_box(start.bounding_box.value()).value()};
  const int cycle_of_rule = probe_->settings().rule.alternates() ? 2 : 1;
  const auto room = static_cast<std::int64_t>(probe_->settings().memory / (3 * sizeof(CellBox)));
  for (std::int64_t time = stride; time < std::min(longest_part_period, room); time += stride) {
    advance_probe(stride);
    const Footprint now = probe_->footprint();
    if (!now.bounding_box || (time % 16 == 0 && !goes_on())) break;
    const CellBox box = to_cell_box(*now.bounding_box).value();
    if (box.width + box.height > largest) break;
    const Cell shift{box.x - boxes[0].x, box.y - boxes[0].y};
    boxes.resize(time, box);
    if (time % cycle_of_rule == 0 && now.population == start.population &&
        box == translated(boxes[0], shift.x, shift.y) &&
        probe_->pattern() == cells.translated(shift.x, shift.y)) {
      return path_through(boxes, shift);
    }
    boxes.push_back(box);
  }
  return std::nullopt;
}

std::optional<Parts> Parts::prove(const Pattern& cells, const BigInt& generation,
                                  const EngineSettings& settings, const Watchfulness& watches_on,
                                  const Patience& patience) {
  const Box box = cells.bounding_box().value_or(Box{});
  if (bit_length(box.width + box.height) > widest_part_bits) return std::nullopt;
  Parts found(settings, generation, box);
  const Pattern start = cells.translated(-box.x, -box.y);
  if (start.empty()) return std::nullopt;
  const bool is_proved = watches_on(0) ? found.find_groups(start, watches_on, patience)
                                       : found.find_whole(start, patience);
  return is_proved ? std::optional(std::move(found)) : std::nullopt;
}

bool Parts::find_whole(const Pattern& cells, const Patience& patience) {
  const CellBox box{0, 0, box_.width.get_si(), box_.height.get_si()};
  // No watch has shown how far it swells. With nothing to meet, its path need not be exact, and
  // odd generations cost an engine several times more.
  const std::optional<Path> path =
      path_of(cells, grown(box, box.width + box.height), 2, [&] { return patience(0); });
  if (path) parts_.push_back({cells, *path});
  return path.has_value();
}

/// Whether the groups are still as many once the envelope has a whole period of each part that
/// stays in place.
bool Parts::stay_apart(std::size_t groups, std::int64_t watched, Envelope& envelope) {
  for (const auto& [cells, path] : parts_) {
    if (moves(path) || path.period <= watched) continue;
    watch(
        cells, [period = path.period](std::int64_t time) { return time < period; }, envelope);
  }
  return components_of(envelope.cells(), distance_).size() == groups;
}

bool Parts::find_groups(const Pattern& cells, const Watchfulness& watches_on,
                        const Patience& patience) {
  Envelope envelope;
  // The trails of ships grow for as long as the watch lasts.
  const auto has_room_and_time = [&](std::int64_t time) {
    return (time == 0 || envelope.bytes_when_listed() < probe_->settings().memory) &&
           watches_on(time);
  };
  const std::int64_t watched = watch(cells, has_room_and_time, envelope);
  std::vector<CellState> occupied = envelope.cells();
  add_states(occupied, cells, 0);
  add_states(occupied, probe_->pattern(), end_state_shift);
  std::vector<std::vector<CellState>> groups = components_of(occupied, distance_);
  // Most periods divide the watch, and those groups are run as one.
  std::vector<CellState> common;
  std::vector<Course> courses;
  std::size_t known = 1;
  std::erase_if(groups, [&](const std::vector<CellState>& group) {
    if (!std::ranges::all_of(group, has_come_back)) return false;
    append_start(common, group);
    courses.push_back({Path::still(box_of_group(group)), true});
    known += group.size();
    return true;
  });
  const auto goes_on = [&] {
    return patience(static_cast<double>(known) / static_cast<double>(occupied.size()));
  };
  // The largest is the likeliest to fail.
  std::ranges::sort(groups, std::greater(), &std::vector<CellState>::size);
  for (const std::vector<CellState>& group : groups) {
    std::vector<CellState> own;
    append_start(own, group);
    Pattern part = Pattern::from_cell_states(own);
    const std::optional<Path> path = path_of(part, box_of_group(group), 1, goes_on);
    if (!path) return false;
    // Such a part has been in every cell that it will ever be in.
    courses.push_back({*path, !moves(*path) && path->period <= watched});
    parts_.push_back({std::move(part), *path});
    known += group.size();
  }
  auto meeting = earliest_meeting(courses, distance_, watched);
  // The box of a slow oscillator may overlap a neighbour that its cells never come near.
  const auto is_slow = [](const Course& course) {
    return !moves(course.path) && !course.is_rooted;
  };
  if (meeting && std::ranges::any_of(courses, is_slow) && goes_on() &&
      stay_apart(courses.size(), watched, envelope)) {
    for (Course& course : courses) course.is_rooted = !moves(course.path);
    meeting = earliest_meeting(courses, distance_, watched);
  }
  if (meeting) horizon_ = generation_ + *meeting;
  parts_.push_back({Pattern::from_cell_states(common), Path::from({}, {}, watched)});
  return true;
}

Pattern Parts::at(const BigInt& generation) {
  const BigInt time = generation - generation_;
  std::vector<Pattern> placed;
  for (const auto& [cells, path] : parts_) {
    const BigInt periods = time / path.period;
    probe_->load(cells, generation_);
    advance_probe(floor_mod(time, path.period));
    placed.push_back(probe_->pattern().translated(box_.x + periods * path.move.x,
                                                  box_.y + periods * path.move.y));
  }
  return united(std::move(placed));
}

}  // namespace swarlife
