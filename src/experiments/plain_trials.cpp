#include <algorithm>

#include "experiments/catalysis.hpp"
#include "support/flat_map.hpp"
#include "support/stop.hpp"

namespace swarlife::inline experiments {
namespace {

class PlainTrials final : public Trials {
 public:
  PlainTrials(const Catalysis& job, const PreparedRule& rule)
      : Trials(job, rule), universe_({}, rule) {}

  std::vector<Success> successes(const Branch& branch, std::span<const Touch> touches) override {
    std::vector<Success> found;
    for (const Touch& touch : touches) {
      stop_point();
      Branch trial = branch.with(touch, job_);
      start(trial.moments[0].cells, trial.first);
      while (trial.add_moment(advance({}), job_)) {
        const std::vector<Recovery>& recoveries = trial.moments.back().recoveries;
        if (!std::ranges::all_of(recoveries, &Recovery::is_done)) continue;
        found.push_back({touch, recoveries});
        break;
      }
    }
    return found;
  }

 private:
  void start(const CellList& cells, int generation) override {
    universe_.load(Pattern::from_cell_states(cells), job_.options.active.generation + generation);
  }

  CellList advance(const CellBox& /*window*/) override {
    universe_.advance(1);
    return listed_cells(universe_.pattern(), universe_.rule());
  }

  /// Only its room can differ in the generation of a touch, so only what that sees is run.
  bool is_touched(const Branch& branch, const Touch& touch) {
    const auto with_catalyst = [&](int generation, const CellBox& window) {
      CellList cells;
      std::ranges::copy_if(branch.at(generation).cells, std::back_inserter(cells),
                           [&](const CellState& cell) { return contains(window, cell.x, cell.y); });
      append_moved(cells, job_.shapes[touch.place.shape].room.cells(), job_.corner(touch.place));
      return cells;
    };
    const CellBox room = job_.room(touch.place);
    const int before = touch.generation - 1;
    start(with_catalyst(before, grown(room, universe_.rule().range())), before);
    universe_.advance(1);
    const Pattern apart = Pattern::from_cell_states(with_catalyst(touch.generation, room));
    return universe_.pattern().cropped(to_box(room)) != apart;
  }

  std::vector<Touch> find_touches(const Branch& branch) override {
    std::vector<Touch> touches;
    FlatSet<Placement> closed;
    for (int generation = branch.first + 1; generation <= branch.last(); ++generation) {
      const Body run(branch.at(generation - 1).cells, 2 * universe_.rule().range(), memory_);
      for (const Placement& place : placements_near(run)) {
        if (closed.contains(place)) continue;
        stop_point();
        const Touch touch{generation, place};
        if (overlap(job_.room(place), branch.useful_places(generation, job_)) &&
            branch.may_add(touch, job_)) {
          if (!is_touched(branch, touch)) continue;
          touches.push_back(touch);
        }
        closed.insert(place);
      }
    }
    return touches;
  }

  [[nodiscard]] std::vector<Placement> placements_near(const Body& run) const {
    std::vector<Placement> places;
    for (std::uint32_t shape = 0; shape < job_.shapes.size(); ++shape) {
      const Body& cells = job_.shapes[shape].room;
      const CellBox corners = intersection(
          job_.area, grown(run.reached_box(), std::max(cells.box().width, cells.box().height)));
      for (std::int64_t y = corners.y; y < end_y(corners); ++y) {
        for (std::int64_t x = corners.x; x < end_x(corners); ++x) {
          if (!job_.shapes[shape].is_still_at[(x & 1) + 2 * (y & 1)] ||
              !run.reaches(cells, {x, y})) {
            continue;
          }
          places.push_back({shape, static_cast<std::int32_t>(y - job_.area.y),
                            static_cast<std::int32_t>(x - job_.area.x)});
        }
      }
    }
    return places;
  }

  Universe universe_;
};

}  // namespace

std::unique_ptr<Trials> plain_trials(const Catalysis& job, const PreparedRule& rule) {
  return std::make_unique<PlainTrials>(job, rule);
}

}  // namespace swarlife::inline experiments
