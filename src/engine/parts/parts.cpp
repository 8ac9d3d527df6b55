#include "engine/parts/parts.hpp"

#include <algorithm>
#include <utility>

#include "engine/parts/envelope.hpp"
#include "engine/registry.hpp"
#include "pattern/components.hpp"
#include "support/stop.hpp"
#include "swarlife/pieces.hpp"

namespace swarlife {
namespace {

/// Within these, the products in a course fit in 64 bits, and a coordinate in a double.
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
Course course_through(std::span<const CellBox> boxes, Cell shift) {
  Course course{{}, std::ssize(boxes), shift};
  for (std::int64_t time = 0; time < course.period; ++time) {
    course.box = hull(course.box, translated(boxes[time], -shift.x * time / course.period,
                                             -shift.y * time / course.period));
  }
  if (course.moves()) course.box = grown(course.box, 1);
  return course;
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
    : probe_(make_probe(settings)), generation_(std::move(generation)), box_(std::move(box)) {}

void Parts::advance_probe(std::int64_t generations) {
  probe_->advance_to(probe_->generation() + generations, [](double /*partial*/) {
    stop_point();
    return true;
  });
}

std::vector<CellState> Parts::watch(const Pattern& cells, std::int64_t generations,
                                    const Patience& patience) {
  Envelope envelope;
  probe_->load(cells, generation_);
  for (std::int64_t time = 0;; ++time) {
    probe_->add_cells_to(envelope);
    if (time == generations) return envelope.cells();
    if (!patience(0)) return {};
    advance_probe(1);
  }
}

std::optional<Course> Parts::course_of(const Pattern& cells, const CellBox& watched_box,
                                       const std::function<bool()>& goes_on) {
  // What outgrows the box in which it was watched by so much is a gun, a puffer or chaos.
  const std::int64_t largest = (watched_box.width + watched_box.height) * 9 / 8 + 64;
  probe_->load(cells, generation_);
  const Footprint start = probe_->footprint();
  std::vector<CellBox> boxes{to_cell_box(start.bounding_box.value()).value()};
  const int stride = probe_->settings().rule.alternates() ? 2 : 1;
  for (std::int64_t time = 1; time < longest_part_period; ++time) {
    advance_probe(1);
    const Footprint now = probe_->footprint();
    if (!now.bounding_box || (time % 16 == 0 && !goes_on())) break;
    const CellBox box = to_cell_box(*now.bounding_box).value();
    if (box.width + box.height > largest) break;
    const Cell shift{box.x - boxes[0].x, box.y - boxes[0].y};
    if (time % stride == 0 && now.population == start.population &&
        box == translated(boxes[0], shift.x, shift.y) &&
        probe_->pattern() == cells.translated(shift.x, shift.y)) {
      return course_through(boxes, shift);
    }
    boxes.push_back(box);
  }
  return std::nullopt;
}

std::optional<Parts> Parts::prove(const Pattern& cells, const BigInt& generation,
                                  const EngineSettings& settings, std::int64_t watched,
                                  const Patience& patience) {
  const Box box = cells.bounding_box().value_or(Box{});
  if (bit_length(box.width + box.height) > widest_part_bits) return std::nullopt;
  Parts found(settings, generation, box);
  const Pattern start = cells.translated(-box.x, -box.y);
  std::vector<CellState> envelope = found.watch(start, watched, patience);
  if (envelope.empty()) return std::nullopt;
  add_states(envelope, start, 0);
  add_states(envelope, found.probe_->pattern(), end_state_shift);
  const std::int64_t distance = 2 * std::int64_t{settings.rule.range()};
  std::vector<std::vector<CellState>> groups = components_of(envelope, distance);
  // The largest is the likeliest to fail.
  std::ranges::sort(groups, std::greater(), &std::vector<CellState>::size);

  // Most periods divide the watch, and those groups are run as one.
  std::vector<CellState> common;
  std::vector<Course> courses;
  std::size_t known = 1;
  const auto goes_on = [&] {
    return patience(static_cast<double>(known) / static_cast<double>(envelope.size()));
  };
  for (const std::vector<CellState>& group : groups) {
    if (std::ranges::all_of(group, has_come_back)) {
      append_start(common, group);
      courses.push_back({box_of_group(group), watched});
      continue;
    }
    std::vector<CellState> own;
    append_start(own, group);
    Pattern part = Pattern::from_cell_states(own);
    const std::optional<Course> course = found.course_of(part, box_of_group(group), goes_on);
    if (!course) return std::nullopt;
    found.parts_.push_back({std::move(part), courses.emplace_back(*course)});
    known += group.size();
  }
  found.parts_.push_back({Pattern::from_cell_states(common), {{}, watched}});
  if (const double meeting = earliest_meeting(courses, distance, watched); meeting < HUGE_VAL) {
    found.horizon_ = generation + std::max<BigInt>(BigInt(std::floor(meeting)), watched);
  }
  return found;
}

Pattern Parts::at(const BigInt& generation) {
  const BigInt time = generation - generation_;
  std::vector<Pattern> placed;
  for (const auto& [cells, course] : parts_) {
    const BigInt periods = time / course.period;
    probe_->load(cells, generation_);
    advance_probe(floor_mod(time, course.period));
    placed.push_back(probe_->pattern().translated(box_.x + periods * course.shift.x,
                                                  box_.y + periods * course.shift.y));
  }
  return united(std::move(placed));
}

}  // namespace swarlife
