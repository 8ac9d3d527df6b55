#include "experiments/sliced_trials.hpp"

#include <algorithm>
#include <utility>

#include "experiments/open_boards.hpp"
#include "support/stop.hpp"

namespace swarlife::inline experiments {
namespace {

class SlicedTrials final : public Trials {
 public:
  SlicedTrials(const Catalysis& job, const TouchTable& table, const EngineSettings& settings)
      : job_(job), table_(table), memory_(settings.memory), boards_(settings) {}

  // Nearly all trials fail soon. So all are run for a short while, in just the cells that can
  // reach a room in that time, and the few that are still open run again for longer.
  std::vector<Success> successes(const Branch& branch, std::span<const Touch> touches) override {
    std::vector<Success> found;
    std::vector<Touch> open(touches.begin(), touches.end());
    const CatalyseOptions& limits = job_.options;
    if (branch.failing_room) open = run_all(branch, open, 0, found);
    for (int span = std::min(limits.absence, limits.generations) + limits.rest; !open.empty();
         span *= 2) {
      open = run_all(branch, open, span, found);
    }
    std::ranges::sort(found, {}, &Success::touch);
    return found;
  }

 private:
  void start(const CellList& cells, int /*generation*/) override {
    boards_.load(cells, box_around(cells));
  }

  CellList advance(const CellBox& window) override {
    boards_.step(window, {{1}});
    return boards_.cells();
  }

  std::vector<Touch> find_touches(const Branch& branch) override {
    return table_.touches_of(branch, memory_);
  }

  /// Returns those that are still open `span` generations after their touch, or with 0 in the
  /// branch's last generation.
  std::vector<Touch> run_all(const Branch& branch, std::span<const Touch> touches, int span,
                             std::vector<Success>& found) {
    std::vector<Touch> open;
    while (!touches.empty()) {
      const auto batch = touches.first(std::min<std::size_t>(touches.size(), boards_.lanes()));
      touches = touches.subspan(batch.size());
      const int end = std::max(span == 0 ? branch.last() : 0, batch.back().generation + span);
      run_batch(branch, batch, std::min(end, job_.options.generations), found);
      for (const std::size_t lane : open_lanes_) open.push_back(batch[lane]);
    }
    return open;
  }

  /// Returns the box around all rooms that are watched.
  CellBox set_up(const Branch& branch, std::span<const Touch> batch, int end) {
    const int first = batch[0].generation - 1;
    const Moment& moment = branch.at(first);
    CellBox rooms;
    for (std::size_t i = 0; i < branch.placed.size(); ++i) {
      if (!moment.recoveries[i].is_done()) rooms = hull(rooms, job_.room(branch.placed[i].place));
    }
    for (const Touch& touch : batch) rooms = hull(rooms, job_.room(touch.place));
    boards_.load(moment.cells, grown(rooms, end - first));
    boards_.make_room(rooms);
    open_lanes_.clear();
    is_open_ = {};
    recoveries_.clear();
    for (std::size_t lane = 0; lane < batch.size(); ++lane) {
      const Placement& place = batch[lane].place;
      boards_.add(lane, job_.shapes[place.shape].room, job_.corner(place));
      open_lanes_.push_back(lane);
      is_open_.add(lane);
      recoveries_.insert(recoveries_.end(), moment.recoveries.begin(), moment.recoveries.end());
      recoveries_.emplace_back();
    }
    return rooms;
  }

  void run_batch(const Branch& branch, std::span<const Touch> batch, int end,
                 std::vector<Success>& found) {
    const CellBox rooms = set_up(branch, batch, end);
    const std::vector<Recovery>& before = branch.at(batch[0].generation - 1).recoveries;
    const std::size_t placed = before.size();
    std::vector<Lanes> present(placed);
    for (int generation = batch[0].generation; generation <= end && !open_lanes_.empty();
         ++generation) {
      if (generation % 16 == 0) stop_point();
      boards_.step(grown(rooms, end - generation), is_open_);
      for (std::size_t i = 0; i < placed; ++i) {
        if (before[i].is_done()) continue;
        const Placement& place = branch.placed[i].place;
        present[i] = boards_.lanes_showing(job_.shapes[place.shape].expected, job_.corner(place));
      }
      std::erase_if(open_lanes_, [&](std::size_t lane) {
        const std::span recoveries(&recoveries_[lane * (placed + 1)], placed + 1);
        if (note(lane, batch[lane], present, recoveries, generation)) {
          if (!std::ranges::all_of(recoveries, &Recovery::is_done)) return false;
          found.push_back({batch[lane], {recoveries.begin(), recoveries.end()}});
        }
        is_open_.remove(lane);
        return true;
      });
    }
  }

  /// Returns false if a catalyst of the lane fails.
  bool note(std::size_t lane, const Touch& touch, std::span<const Lanes> present,
            std::span<Recovery> recoveries, int generation) {
    for (std::size_t i = 0; i < present.size(); ++i) {
      if (!recoveries[i].is_done() &&
          !recoveries[i].note(has_lane(present[i].words.data(), lane), generation, job_.options)) {
        return false;
      }
    }
    if (generation < touch.generation || recoveries.back().is_done()) return true;
    const CellList& expected = job_.shapes[touch.place.shape].expected;
    return recoveries.back().note(boards_.shows(lane, expected, job_.corner(touch.place)),
                                  generation, job_.options);
  }

  const Catalysis& job_;
  const TouchTable& table_;
  std::uint64_t memory_;
  OpenBoards boards_;
  std::vector<std::size_t> open_lanes_;
  Lanes is_open_;
  std::vector<Recovery> recoveries_;  // For each lane in turn, its own catalyst's last.
};

}  // namespace

bool has_sliced_trials(const Rule& rule) {
  return SlicedBoards::can_run(rule) && !rule.alternates();
}

std::unique_ptr<Trials> sliced_trials(const Catalysis& job, const TouchTable& table,
                                      const PreparedRule& rule) {
  return std::make_unique<SlicedTrials>(job, table, rule.settings());
}

}  // namespace swarlife::inline experiments
