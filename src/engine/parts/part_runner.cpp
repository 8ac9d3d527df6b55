#include "engine/parts/part_runner.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/cycle_finder.hpp"
#include "engine/registry.hpp"
#include "pattern/cell_hash.hpp"
#include "support/numbers.hpp"
#include "support/stop.hpp"

namespace swarlife {
namespace {

/// Nearly all ships have a shorter period.
constexpr std::int64_t longest_brief_run = 128;

/// A Path counts in cells times its period.
bool fits_a_path(const CellBox& box, std::int64_t period) {
  return period <= 2 * PartRunner::longest_period &&
         std::max(end_x(box), end_y(box)) <= (std::int64_t{1} << 60) / period;
}

/// `boxes` are those of one period.
std::optional<Path> path_through(std::span<const CellBox> boxes, Cell move) {
  const std::int64_t period = std::ssize(boxes);
  if (!fits_a_path(boxes[0], period)) return std::nullopt;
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

std::unique_ptr<Engine> make_steady_engine(EngineSettings settings) {
  settings.threads = 1;
  const auto suits = [&](const EngineEntry& entry) {
    return entry.gait == Gait::steady && entry.domain.holds(settings.rule);
  };
  return std::ranges::find_if(engine_entries(), suits)->make(settings);
}

}  // namespace

CellBox box_around(std::span<const CellState> cells) {
  CellBox box;
  for (const CellState& cell : cells) box = hull(box, {cell.x, cell.y, 1, 1});
  return box;
}

PartRunner::PartRunner(const EngineSettings& settings, BigInt generation)
    : engine_(make_steady_engine(settings)), generation_(std::move(generation)) {}

Pattern PartRunner::after(const Pattern& cells, std::int64_t generations) {
  engine_->load(cells, generation_);
  advance(generations);
  return engine_->pattern();
}

void PartRunner::advance(std::int64_t generations) {
  engine_->advance_to(engine_->generation() + generations, [](double /*partial*/) {
    stop_point();
    return true;
  });
}

std::int64_t PartRunner::watch(const Pattern& cells, const Watchfulness& watches_on,
                               Envelope& envelope, const Cycle& frame) {
  engine_->load(cells, generation_);
  for (std::int64_t time = 0;; ++time) {
    if (frame.moves()) {
      // An engine would leave out the cells that sleep, which in this frame move.
      envelope.add(engine_->view(), {floor_div(time * frame.move.x, frame.period),
                                     floor_div(time * frame.move.y, frame.period)});
    } else {
      engine_->add_cells_to(envelope);
    }
    if (time % 2 == 0 && !watches_on(time)) return time;
    advance(1);
  }
}

std::optional<Path> PartRunner::path_of(const Pattern& cells, const CellBox& watched_box,
                                        int stride, std::int64_t longest, const GoesOn& goes_on) {
  // What outgrows the box in which it was watched by so much is a gun, a puffer or chaos.
  const std::int64_t largest = (watched_box.width + watched_box.height) * 9 / 8 + 64;
  engine_->load(cells, generation_);
  const Footprint first = engine_->footprint();
  std::vector<CellBox> boxes{to_cell_box(first.bounding_box.value()).value()};
  const Likeness start{first.population, boxes[0], engine_->hash()};
  CycleFinder<Likeness> other_cycle(stride * 16);
  const int cycle_of_rule = engine_->settings().rule.alternates() ? 2 : 1;
  const auto room = static_cast<std::int64_t>(engine_->settings().memory / (3 * sizeof(CellBox)));
  for (std::int64_t time = stride; time <= std::min(longest, room); time += stride) {
    advance(stride);
    const Footprint now = engine_->footprint();
    if (!now.bounding_box || (time % 16 == 0 && !goes_on())) break;
    const CellBox box = to_cell_box(*now.bounding_box).value();
    if (box.width + box.height > largest) break;
    boxes.resize(time, box);
    if (time % cycle_of_rule == 0) {
      const Cell move = top_left(box) - top_left(start.box);
      if (start.matches(now.population, box, *engine_) &&
          engine_->pattern() == cells.translated(move.x, move.y)) {
        return path_through(boxes, move);
      }
      // Debris that has settled will never be as it was at the start.
      const std::optional<Likeness>& landmark = other_cycle.landmark();
      if (landmark && landmark->matches(now.population, box, *engine_)) break;
      other_cycle.pass(time, [&] { return Likeness{now.population, box, engine_->hash()}; });
    }
    boxes.push_back(box);
  }
  return std::nullopt;
}

std::optional<Part> PartRunner::object_of(const Group& group, std::int64_t longest,
                                          const GoesOn& goes_on) {
  const std::optional<Path> path =
      path_of(Pattern::from_cell_states(group.first), group.box, 1, longest, goes_on);
  if (!path) return std::nullopt;
  return Part{{{group.first, path->cycle()}}, *path};
}

// Ships that fly in each other's trails are one group, whose period may be the product of theirs.
// Seen from a frame that flies with them they are oscillators, and leave no trails.
std::optional<Part> PartRunner::part_of(const Group& group, std::int64_t watched,
                                        const GoesOn& goes_on) {
  const Cycle frame = likely_velocity(group, watched);
  if (!frame.moves()) return object_of(group, longest_period, goes_on);
  // A generation of these runs costs several of the first watch.
  const std::int64_t brief = std::max(std::min(watched, longest_brief_run), watched / 8);
  if (std::optional<Part> ship = object_of(group, brief, goes_on); ship || !goes_on()) return ship;
  const Pattern cells = Pattern::from_cell_states(group.first);
  Envelope envelope;
  const auto watches_on = [&](std::int64_t time) {
    return time < brief && (time % 16 != 0 || goes_on());
  };
  if (watch(cells, watches_on, envelope, frame) < brief) return std::nullopt;
  const std::vector<Group> ships =
      envelope.groups(engine_->settings().rule.range() * contact_reach, cells);
  if (ships.size() == 1) return object_of(group, longest_period, goes_on);
  // The tracker must not take all their relative phases to have been watched.
  const std::int64_t turns = watched / frame.period + 1;
  if (!fits_a_path(group.box, turns * frame.period)) return std::nullopt;
  Part file{{}, Path::from(top_left(ships[0].box), turns * frame.move, turns * frame.period)};
  for (const Group& ship : ships) {
    std::optional<Part> own = ship.first.empty() ? std::nullopt : object_of(ship, brief, goes_on);
    if (!own || !own->path.cycle().has_velocity_of(frame))
      return object_of(group, longest_period, goes_on);
    file.objects.push_back(std::move(own->objects[0]));
    file.path.include(grown(ship.box, 1), 0);
  }
  return file;
}

}  // namespace swarlife
