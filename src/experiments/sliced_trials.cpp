#include <algorithm>
#include <utility>

#include "experiments/open_boards.hpp"
#include "experiments/touch_table.hpp"
#include "support/stop.hpp"

namespace swarlife::inline experiments {
namespace {

class SlicedTrials final : public Trials {
 public:
  SlicedTrials(const Catalysis& job, const TouchTable& table, const PreparedRule& rule)
      : Trials(job, rule), table_(table), boards_(rule.settings()) {}

  // Nearly all trials fail soon. So all are run for a short while, in just the cells that can
  // reach a room in that time, and the few that are still open run again for longer.
  std::vector<Success> successes(const Branch& branch, std::span<const Touch> touches) override {
    std::vector<Success> found;
    std::vector<Touch> open(touches.begin(), touches.end());
    const CatalyseOptions& limits = job_.options;
    if (branch.failing) open = possible_rescuers(branch, touches);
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

  std::span<const Touch> take_batch(std::span<const Touch>& touches) const {
    const auto batch = touches.first(std::min<std::size_t>(touches.size(), boards_.lanes()));
    touches = touches.subspan(batch.size());
    return batch;
  }

  /// Starts a lane for each, in the generation before the first touch.
  void load(const Branch& branch, std::span<const Touch> batch, const CellBox& rooms, int end) {
    const int first = batch[0].generation - 1;
    boards_.load(branch.at(first).cells, grown(rooms, end - first));
    boards_.make_room(rooms);
    is_open_ = {};
    for (std::size_t lane = 0; lane < batch.size(); ++lane) {
      const Placement& place = batch[lane].place;
      boards_.add(lane, job_.shapes[place.shape].room, job_.corner(place));
      is_open_.add(lane);
    }
  }

  /// Those with which the failing catalyst is present in other generations than without.
  std::vector<Touch> possible_rescuers(const Branch& branch, std::span<const Touch> touches) {
    const Placement& failing = *branch.failing;
    const CellBox room = job_.room(failing);
    std::vector<Touch> rescuers;
    while (!touches.empty()) {
      const std::span<const Touch> batch = take_batch(touches);
      load(branch, batch, room, branch.last());
      Lanes differs;
      for (int generation = batch[0].generation; generation <= branch.last(); ++generation) {
        if (generation % 16 == 0) stop_point();
        boards_.step(grown(room, branch.last() - generation), is_open_);
        const Lanes present =
            boards_.lanes_showing(job_.shapes[failing.shape].expected, job_.corner(failing));
        const std::uint64_t without =
            job_.is_present(failing, branch.at(generation).cells) ? ~0ULL : 0;
        for (std::size_t i = 0; i < differs.words.size(); ++i) {
          differs.words[i] |= present.words[i] ^ without;
        }
      }
      for (std::size_t lane = 0; lane < batch.size(); ++lane) {
        if (has_lane(differs.words.data(), lane)) rescuers.push_back(batch[lane]);
      }
    }
    return rescuers;
  }

  /// Returns those that are still open `span` generations after their touch.
  std::vector<Touch> run_all(const Branch& branch, std::span<const Touch> touches, int span,
                             std::vector<Success>& found) {
    std::vector<Touch> open;
    while (!touches.empty()) {
      const std::span<const Touch> batch = take_batch(touches);
      run_batch(branch, batch, std::min(batch.back().generation + span, job_.options.generations),
                found);
      for (const std::size_t lane : open_lanes_) open.push_back(batch[lane]);
    }
    return open;
  }

  /// Returns the box around all rooms that are watched.
  CellBox set_up(const Branch& branch, std::span<const Touch> batch, int end) {
    const Moment& moment = branch.at(batch[0].generation - 1);
    CellBox rooms;
    for (std::size_t i = 0; i < branch.placed.size(); ++i) {
      if (!moment.recoveries[i].is_done()) rooms = hull(rooms, job_.room(branch.placed[i].place));
    }
    for (const Touch& touch : batch) rooms = hull(rooms, job_.room(touch.place));
    load(branch, batch, rooms, end);
    open_lanes_.clear();
    recoveries_.clear();
    for (std::size_t lane = 0; lane < batch.size(); ++lane) {
      open_lanes_.push_back(lane);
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

  const TouchTable& table_;
  OpenBoards boards_;
  std::vector<std::size_t> open_lanes_;
  Lanes is_open_;
  std::vector<Recovery> recoveries_;  // For each lane in turn, its own catalyst's last.
};

}  // namespace

std::unique_ptr<Trials> sliced_trials(const Catalysis& job, const TouchTable& table,
                                      const PreparedRule& rule) {
  return std::make_unique<SlicedTrials>(job, table, rule);
}

}  // namespace swarlife::inline experiments
