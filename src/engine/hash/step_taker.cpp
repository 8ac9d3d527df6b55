#include "engine/hash/step_taker.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "engine/hash/flat_grid.hpp"
#include "engine/hash/search.hpp"
#include "support/numbers.hpp"
#include "support/stopwatch.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

struct Cancelled {};

/// A step that needs more is making no headway.
constexpr int most_collections = 16;

/// Ids cannot change under a grid, so it starts with a share of the budget free and ends while
/// there is room to join its tiles.
constexpr double fullest_to_start_grid = 0.75;
constexpr double fullest_under_grid = 0.83;

/// A grid leaves a complete generation this often, in seconds, or less often if it is large.
constexpr double longest_on_grid = 1;
constexpr double longer_for_each_site = 1e-5;

}  // namespace

void StepTaker::start() {
  goal_ = generation_;
  if (anchor_) return;
  const BigInt half = power_of_two(root_.level - 1);
  anchor_ = {root_.x + half, root_.y + half};
}

void StepTaker::expect(const BigInt& target) {
  if (target == goal_) return;
  goal_ = target;
  ceiling_ = {};
  grid_ticks_ = 0;
}

void StepTaker::advance_to(const BigInt& target, const KeepGoing& keep_going) {
  if (target > goal_) expect(target);
  while (generation_ < target && root_.id != 0) {
    if (!take_some_steps(target, keep_going) || !keep_going(0)) return;
  }
  generation_ = target;
}

bool StepTaker::take_some_steps(const BigInt& target, const KeepGoing& keep_going) {
  constexpr std::int64_t exact_in_double = std::int64_t{1} << 53;
  // Stored results start from even generations.
  const bool is_odd_step = leaves_.alternates() && is_odd(generation_);
  ticks_to_goal_ = std::ldexp(ratio(goal_ - generation_, 1), leaves_.scale());
  const std::int64_t for_grid = is_odd_step ? 0 : at_most(target - generation_, exact_in_double);
  ticks_for_grid_ = std::ldexp(static_cast<double>(for_grid), leaves_.scale());
  if (const int level = settings_.eager ? eager_ceiling() : usable_ceiling();
      level != Ceiling::none && make_room_for_grid(level)) {
    return take_flat_steps(level, keep_going);
  }
  const BigInt count = is_odd_step ? BigInt(1) : pace_.next_step(target - generation_);
  const Stopwatch watch;
  if (take_step(count, is_odd_step ? 1 : 0, keep_going)) return true;
  salvage(count, watch.seconds());
  return false;
}

void StepTaker::move_on(PlacedNode root, const BigInt& generations) {
  root_ = std::move(root);
  generation_ += generations;
  trim(store_, root_);
}

unsigned StepTaker::threads_to_use() const {
  if (settings_.eager) return settings_.threads;
  return has_long_steps_ ? staffing_.members(settings_.threads) : 1;
}

// A chore divides well even where the search does not, so the size of the store sets its threads.
Chore StepTaker::chore(std::function<void()> pause) const {
  constexpr std::uint64_t bytes_for_a_thread = 3 << 20;
  const auto by_size = static_cast<unsigned>(
      std::min<std::uint64_t>(store_.bytes() / bytes_for_a_thread, settings_.threads));
  return {team_, std::max(threads_to_use(), by_size), std::move(pause)};
}

bool StepTaker::take_step(const BigInt& count, int parity, const KeepGoing& keep_going) {
  try {
    try_step(count, parity, keep_going);
    return true;
  } catch (const Cancelled&) {
    return false;
  }
}

// After a long step is stopped, its first generations are mostly in the store. Doubling steps
// line up with them, and make as many complete as a moment allows.
void StepTaker::salvage(const BigInt& count, double seconds_spent) {
  if (settings_.eager) seconds_spent = 1;
  if (seconds_spent < 0.3) return;
  ticks_for_grid_ = 0;
  const Stopwatch watch;
  const KeepGoing has_time = [&](double) {
    return watch.seconds() < std::min(seconds_spent / 3, 0.5);
  };
  const BigInt start = generation_;
  for (BigInt step = 256; 2 * step < count && has_time(0);) {
    if (!take_step(step, 0, has_time)) return;
    step = std::max<BigInt>(step, generation_ - start);
  }
}

// Takes the step, or gives it up for shorter ones.
void StepTaker::try_step(const BigInt& count, int parity, const KeepGoing& keep_going) {
  const BigInt ticks = count << static_cast<unsigned>(leaves_.scale());
  const int level = std::max(root_.level + 2, bit_length(ticks - 1) + 3);
  if (level > max_tree_level) {
    throw Error(
        fmt::format("the hash engine's universe and its steps end at 2^{}", max_tree_level - 3));
  }
  const Stopwatch watch;
  const double generations = ratio(count, 1);
  double partial = 0;
  double furthest = 0;  // As a fraction. Each attempt starts again from 0.
  bool has_ceiling = false;
  const auto pause = [&] {
    if (!keep_going(partial)) throw Cancelled();
  };
  ++serial_;
  for (int collections = 0;;) {
    const unsigned threads = threads_to_use();
    const Chore chore = this->chore(pause);
    const auto goes_on = [&](double fraction) {
      partial = fraction * generations;
      furthest = std::max(furthest, fraction);
      pause();
      const double seconds = watch.seconds();
      has_long_steps_ = has_long_steps_ || seconds > 0.001;
      review_ceiling();
      has_ceiling = usable_ceiling() != Ceiling::none;
      return !has_ceiling && threads == threads_to_use() &&
             !pace_.is_too_long(count, seconds, collections, furthest);
    };
    // Padding cannot be resumed.
    if (!store_.has_room_for(nodes_to_pad(level))) store_.collect(root_.id, {}, chore);
    store_.finish_tables(chore);
    const PlacedNode start = padded(store_, root_, level, anchor_.value());
    const Step step{start.id, level, ticks, parity, serial_, settings_.eager};
    store_.finish_tables(chore);
    const Attempt attempt =
        attempt_step(store_, leaves_, team_, threads, step, staffing_, ceiling_, goes_on);
    if (attempt.result) {
      const BigInt inset = power_of_two(level - 2);
      move_on({*attempt.result, level - 1, start.x + inset, start.y + inset}, count);
      pace_.step_done(count, watch.seconds(), collections);
      has_long_steps_ = has_long_steps_ && watch.seconds() > 0.0005;
      return;
    }
    if (has_ceiling) return;
    bool fits = true;
    if (attempt.out_of_room && !store_.grow()) {
      fits = store_.collect(root_.id, attempt.under_way, chore) && ++collections < most_collections;
    }
    if (!fits && count == 1) store_.throw_out_of_memory();
    if (!fits || pace_.is_too_long(count, watch.seconds(), collections, furthest)) {
      return pace_.step_given_up(count, collections == 0 && fits ? furthest : 0);
    }
  }
}

double StepTaker::share_of_budget_used() const {
  return static_cast<double>(store_.bytes()) / static_cast<double>(settings_.memory);
}

// A grid takes the tenth of the budget that the store keeps free.
std::size_t StepTaker::most_sites() const {
  return std::min<std::uint64_t>(settings_.memory / 10 / FlatGrid::bytes_per_site, 1 << 26);
}

// Infinite if they are more than `most`, or too many or too far apart for a grid.
double StepTaker::tiles_under(int level, double most) const {
  const int height = std::max(root_.level - (level - 1), 0);
  if (height > FlatGrid::greatest_height) return HUGE_VAL;
  const std::size_t room = most_sites() / FlatGrid::sites_for_a_lone_tile;
  const auto limit = static_cast<std::size_t>(std::min(most, static_cast<double>(room)));
  const std::size_t tiles = count_tiles(store_, root_.id, height, limit);
  return tiles <= limit ? static_cast<double>(tiles) : HUGE_VAL;
}

void StepTaker::review_ceiling(double ticks_done) {
  if (settings_.eager) return;
  ceiling_.review(ticks_to_goal_ - ticks_done,
                  [&](int level, double most) { return tiles_under(level, most); });
}

int StepTaker::usable_ceiling() const {
  constexpr double fewest_steps = 16;
  const int level = ceiling_.level();
  return steps_in(ticks_for_grid_, level) >= fewest_steps ? level : Ceiling::none;
}

// For tests: every other time, one that leaves 2 to 32 steps.
int StepTaker::eager_ceiling() {
  const std::uint64_t turn = eager_turns_++;
  const int level = std::ilogb(std::max(ticks_for_grid_, 1.0)) + 1 - static_cast<int>(turn / 2 % 4);
  const bool is_usable = turn % 2 == 0 && level >= Ceiling::lowest && level <= Ceiling::highest;
  return is_usable ? level : Ceiling::none;
}

bool StepTaker::make_room_for_grid(int level) {
  if (tiles_under(level, HUGE_VAL) < HUGE_VAL) {
    if (share_of_budget_used() > fullest_to_start_grid) store_.collect(root_.id, {}, chore());
    if (share_of_budget_used() <= fullest_to_start_grid &&
        store_.has_room_for(nodes_to_pad(level + 2)))
      return true;
  }
  ceiling_.give_up();
  return false;
}

// Results serve only steps that start a multiple of their length away. So a grid goes on a little,
// until the grids together have taken a round number of ticks.
std::int64_t StepTaker::round_steps(int level, std::int64_t steps) const {
  const std::int64_t before = grid_ticks_ >> (level - 1) << 1;
  const auto all = static_cast<std::uint64_t>(before + steps);
  const std::uint64_t round = std::max<std::uint64_t>(std::bit_floor(all) / 64, 4);
  return static_cast<std::int64_t>((all / round + 1) * round) - before;
}

// It goes on for as long as the ceiling stays at that level.
bool StepTaker::take_flat_steps(int level, const KeepGoing& keep_going) {
  const Stopwatch watch;
  FlatGrid grid(store_, root_, anchor_.value(), level, ticks_for_grid_);
  const auto ticks = [&] { return grid.steps() << (level - 2); };
  const auto pause = [&] {
    if (!keep_going(static_cast<double>(ticks() >> leaves_.scale()))) throw Cancelled();
  };
  unsigned threads = 0;
  bool is_dropped = false;
  const auto goes_on = [&](double /*fraction*/) {
    pause();
    const bool was_on_trial = ceiling_.is_on_trial();
    review_ceiling(static_cast<double>(ticks()));
    is_dropped = was_on_trial && ceiling_.level() == Ceiling::none;
    const double longest =
        longest_on_grid + longer_for_each_site * static_cast<double>(grid.sites());
    if (share_of_budget_used() > fullest_under_grid || grid.sites() > most_sites()) {
      grid.end_after(grid.steps() / 2 * 2 + 2);
    } else if (ceiling_.level() != level || watch.seconds() > longest) {
      grid.end_after(round_steps(level, grid.steps()));
    }
    return !is_dropped && threads == threads_to_use();
  };
  bool is_stopped = false;
  try {
    const Step step{0, level + 1, 1, 0, serial_, settings_.eager, &grid};
    for (Attempt attempt; !attempt.result && (!attempt.out_of_room || store_.grow());) {
      threads = threads_to_use();
      store_.finish_tables(chore(pause));
      attempt = attempt_step(store_, leaves_, team_, threads, step, staffing_, ceiling_, goes_on);
      if (is_dropped) return true;
    }
  } catch (const Cancelled&) {
    is_stopped = true;
  }
  std::optional<PlacedNode> root = grid.joined(store_);
  if (!root || (grid.due() != 0 && !is_stopped)) ceiling_.give_up();
  if (root) {
    move_on(std::move(*root), ticks() >> leaves_.scale());
    grid_ticks_ = (grid_ticks_ + ticks()) % (std::int64_t{1} << 60);
  }
  return !is_stopped;
}

}  // namespace swarlife
