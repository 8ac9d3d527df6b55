#pragma once

// Chooses the highest level at which the hash engine keeps results, on the way to one goal.
//
// In a machine the small squares come again and again, and the large ones, which tell where all its
// signals are, never do. Making those is half of the work or more, and most of the memory. A
// FlatGrid does without them, but has to take every step of its level. So there is a ceiling only
// where that costs less, and only once the goal is near enough for the loss to be bounded, should
// the large squares be about to repeat after all.
//
// Work is counted, not timed. Its unit is about a nanosecond.

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>

#include "pattern/tree.hpp"

namespace swarlife {

/// Of the nodes of a level.
inline double steps_in(double ticks, int level) { return std::ldexp(ticks, 2 - level); }

class Ceiling {
 public:
  static constexpr int none = 0;
  static constexpr int lowest = block_level + 1;
  static constexpr int highest = 40;

  /// The tiles under a level, or infinity if they are more than `most`.
  using TileCount = std::function<double(int level, double most)>;

  [[nodiscard]] int level() const { return level_; }

  /// Whether no grid has yet shown what it needs. If the next review ends the ceiling, that grid's
  /// steps are best dropped, since the results in the store were made from its start.
  [[nodiscard]] bool is_on_trial() const { return is_on_trial_; }

  /// Nodes that were advanced together.
  void count_group(int level, bool is_full_stride, std::size_t nodes) {
    work_ += group_work + node_work * nodes;
    if (!is_full_stride || level > highest) return;
    ++lately_.groups[level];
    lately_.nodes[level] += nodes;
  }

  /// A part of a grid's step.
  struct GridWork {
    std::int64_t step;
    std::int64_t next_step;
    std::size_t look_ups;
    std::size_t new_sites;
  };

  void count(const GridWork& done) {
    const std::uint64_t work =
        step_work + look_up_work * done.look_ups + site_work * done.new_sites;
    work_ += work;
    // The first two steps look at every tile, and so say nothing of the rest.
    is_starting_ = done.next_step <= 2;
    if (done.step < 2) return;
    lately_.grid_work += work;
    lately_.steps += done.next_step - done.step;
  }

  /// Sets the level, if that is due.
  void review(double ticks_to_goal, const TileCount& count_tiles);

  /// There is none for a while.
  void give_up();

 private:
  static constexpr std::uint64_t group_work = 300;
  static constexpr std::uint64_t node_work = 70;
  static constexpr std::uint64_t step_work = 45;
  static constexpr std::uint64_t look_up_work = 8;
  static constexpr std::uint64_t site_work = 120;
  static constexpr double least_between_reviews = 500'000;

  template <class T>
  using ByLevel = std::array<T, highest + 2>;

  /// Since the last review.
  struct Lately {
    std::uint64_t work_before = 0;
    ByLevel<std::uint64_t> groups{};
    ByLevel<std::uint64_t> nodes{};
    std::uint64_t grid_work = 0;
    std::int64_t steps = 0;

    [[nodiscard]] double results_work(int level) const {
      return static_cast<double>(group_work * groups[level] + node_work * nodes[level]);
    }
  };

  /// What a level was last seen to need. The work is for each of its steps.
  struct Needs {
    double results = 0;
    double grid = 0;
    double least_grid = 0;  // As a grid at or below it has shown.
    double tiles = 0;
  };

  [[nodiscard]] double work() const { return static_cast<double>(work_); }
  [[nodiscard]] double recent_work() const {
    return static_cast<double>(work_ - lately_.work_before);
  }
  [[nodiscard]] double most_tiles(int level) const;
  [[nodiscard]] bool is_in_reach(int level, double leeway = 1) const;
  [[nodiscard]] bool is_worth_lowering(int level) const;
  int note_needs_without_grid();
  int first_level();
  int next_level();
  bool has_few_tiles(int level, const TileCount& count_tiles);

  Lately lately_;
  ByLevel<Needs> needs_{};
  std::uint64_t work_ = 0;
  double due_ = 2 * least_between_reviews;  // In work, as the next two are.
  double may_raise_at_ = 0;
  double may_lower_at_ = 0;
  double ticks_done_ = 0;  // Roughly.
  double ticks_to_goal_ = 0;
  int even_reviews_ = 0;  // In a row, at which the pace was not soaring.
  int level_ = none;
  bool is_on_trial_ = false;
  bool is_starting_ = false;
};

}  // namespace swarlife
