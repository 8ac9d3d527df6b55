#include "engine/hash/ceiling.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace swarlife {
namespace {

constexpr double reviews_in_a_run = 24;
constexpr double most_between_reviews = 1e8;

/// A grid's steps up to the goal may take this many times the work so far.
constexpr double most_work_ahead = 4;

/// While a pattern's period is being learned, level by level, its pace keeps doubling. So there is
/// no first ceiling while the pace is this many times the mean of the run.
constexpr double soaring_pace = 3;

/// The first ceiling has to save this share of the work. One that fails its trial is not tried
/// again for so many times the work that it lost.
constexpr double least_saving = 0.12;
constexpr double wait_after_trial = 8;

/// Where no square repeats, a level has twice the nodes of the level above. The first ceiling is
/// not put below the levels that come this near to it, or below one with such large groups: those
/// hide what a grid would have to look up.
constexpr double growth_without_repeats = 1.5;
constexpr std::uint64_t largest_plain_group = 64;

/// A level lower, a grid has twice the steps, and maybe twice the tiles in each. So the ceiling is
/// lowered if its level's results take this many times the grid's work, and raised if those of the
/// next took less than that many.
constexpr double results_to_lower = 3.9;
constexpr double results_to_raise = 2;

/// A level whose results take less than this share of the grid's work has been learned, and the
/// next is tried. That gets a share of the work so far to be learned too. A ceiling that has just
/// been lowered stays for a larger share.
constexpr double results_when_learned = 0.15;
constexpr double patience_after_raising = 0.12;
constexpr double patience_after_lowering = 0.5;

/// To cut a tile from the tree, take its first two steps and join it again. For all tiles, that may
/// take these shares of the work so far and of the grid's work ahead. A trial may be in vain.
constexpr double tile_work = 250;
constexpr double tiles_share_of_past = 0.25;
constexpr double tiles_share_on_trial = 0.03;
constexpr double tiles_share_of_future = 0.5;

}  // namespace

double Ceiling::most_tiles(int level) const {
  const double ahead = steps_in(ticks_to_goal_, level) * needs_[level].grid;
  const double share = lately_.steps > 0 ? tiles_share_of_past : tiles_share_on_trial;
  return std::min(share * work(), tiles_share_of_future * ahead) / tile_work;
}

bool Ceiling::is_in_reach(int level, double leeway) const {
  return steps_in(ticks_to_goal_, level) * needs_[level].grid <= leeway * most_work_ahead * work();
}

bool Ceiling::is_worth_lowering(int level) const {
  if (level == lowest) return false;
  const Needs& at = needs_[level];
  const Needs& below = needs_[level - 1];
  return at.results > results_to_lower * at.grid &&
         at.results > results_to_raise * (2 * below.grid - at.grid) && is_in_reach(level - 1) &&
         below.tiles <= most_tiles(level - 1);
}

// The highest squares are all new, so their groups count the steps. Returns their level.
int Ceiling::note_needs_without_grid() {
  constexpr std::uint64_t telling_groups = 8;
  int top = highest;
  while (top > lowest && lately_.groups[top] < telling_groups) --top;
  double steps = 0.5;
  for (int level = top; level >= lowest; --level) {
    steps = std::max(2 * steps, static_cast<double>(lately_.groups[level]));
    const double for_new_nodes = static_cast<double>(look_up_work * lately_.nodes[level]) / steps;
    Needs& needs = needs_[level];
    needs.results = lately_.results_work(level) / steps;
    needs.grid = std::max(
        {needs.least_grid, level < top ? needs_[level + 1].grid : 0, step_work + for_new_nodes});
  }
  std::fill(needs_.begin() + top + 1, needs_.end(), needs_[top]);
  const double ticks = steps / steps_in(1, lowest);
  ticks_done_ += ticks;
  const bool soars = ticks * work() > soaring_pace * ticks_done_ * recent_work();
  even_reviews_ = soars ? 0 : even_reviews_ + 1;
  return top;
}

int Ceiling::first_level() {
  const int top = note_needs_without_grid();
  if (even_reviews_ < 2) return none;
  double saved = 0;
  int level = top;
  for (; is_worth_lowering(level); --level) {
    const auto nodes = static_cast<double>(lately_.nodes[level]);
    if (nodes < growth_without_repeats * static_cast<double>(lately_.nodes[level + 1]) ||
        lately_.nodes[level] > largest_plain_group * lately_.groups[level]) {
      break;
    }
    saved += lately_.results_work(level);
  }
  if (level == top) return none;
  const double steps = 2 * lately_.results_work(level + 1) / needs_[level + 1].results;
  return saved - steps * needs_[level].grid > least_saving * recent_work() ? level : none;
}

int Ceiling::next_level() {
  const auto steps = static_cast<double>(lately_.steps);
  ticks_done_ += steps / steps_in(1, level_);
  Needs& needs = needs_[level_];
  Needs& above = needs_[level_ + 1];
  Needs& below = needs_[level_ - 1];
  needs.results = lately_.results_work(level_) / steps;
  needs.grid = needs.least_grid = static_cast<double>(lately_.grid_work) / steps;
  above.results = std::max(above.results, needs.results);
  above.grid = needs.grid;
  below.grid = std::max(below.least_grid, needs.grid);
  const bool is_too_low = above.results < results_to_raise * needs.grid || !is_in_reach(level_, 2);
  if (is_too_low && is_on_trial_) {
    // Much that repeats was hidden in the large squares. If it is streams, it halves with a level.
    for (int level = level_; level < highest; ++level) {
      needs_[level + 1].least_grid = needs_[level].least_grid / 2;
    }
    due_ = work() + wait_after_trial * recent_work();
    return none;
  }
  const bool is_learned =
      needs.results < results_when_learned * needs.grid && work() >= may_raise_at_;
  // Two levels in a row that are learned at once are a pattern that has begun to repeat.
  if (is_learned && work() < may_lower_at_) return none;
  if (is_too_low || is_learned) return level_ < highest ? level_ + 1 : none;
  return work() >= may_lower_at_ && is_worth_lowering(level_) ? level_ - 1 : level_;
}

// A count that was cut short is not repeated until twice as many tiles would do.
bool Ceiling::has_few_tiles(int level, const TileCount& count_tiles) {
  const double most = most_tiles(level);
  const double tiles = needs_[level].tiles = std::min(count_tiles(level, most), 2 * most + 1);
  for (int below = lowest; below < level; ++below) {
    needs_[below].tiles = std::max(needs_[below].tiles, tiles);
  }
  return tiles <= most;
}

void Ceiling::review(double ticks_to_goal, const TileCount& count_tiles) {
  if (work() < due_ || (is_starting_ && lately_.steps == 0)) return;
  due_ =
      work() + std::clamp(work() / reviews_in_a_run, least_between_reviews, most_between_reviews);
  ticks_to_goal_ = ticks_to_goal;
  const int before = lately_.steps > 0 ? level_ : none;
  level_ = before != none ? next_level() : first_level();
  if (level_ != none && (before == none || level_ < before)) {
    if (!has_few_tiles(level_, count_tiles)) level_ = before;
    if (level_ != before) may_raise_at_ = (1 + patience_after_lowering) * work();
  } else if (level_ > before) {
    may_lower_at_ = (1 + patience_after_raising) * work();
  }
  lately_ = {.work_before = work_};
  is_on_trial_ = before == none && level_ != none;
}

void Ceiling::give_up() {
  level_ = none;
  is_on_trial_ = is_starting_ = false;
  lately_ = {.work_before = work_};
  due_ = 2 * work() + least_between_reviews;
}

}  // namespace swarlife
