#include "engine/auto/auto.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "engine/auto/board_period.hpp"
#include "engine/auto/chooser.hpp"
#include "engine/auto/leg_clock.hpp"
#include "engine/auto/parts_finder.hpp"
#include "engine/auto/roster.hpp"
#include "rule/topology.hpp"
#include "support/numbers.hpp"
#include "support/stopwatch.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// Where a learner has split a long step, the end of a part is a chance to think again.
constexpr double longest_leg_in_parts = 5;

/// A shorter run of a finite board would hardly find its period.
constexpr int least_run_for_period = 4096;

/// Any engine takes fewer generations sooner than parts are put together.
constexpr double shortest_jump = 1024;

/// Setting parts aside, and putting them back, takes about as long as a few jumps.
constexpr double jumps_worth_setting_aside = 8;

std::vector<Contestant> field_of(const Roster& roster) {
  std::vector<Contestant> field(roster.size());
  for (std::size_t i = 0; i < field.size(); ++i) {
    field[i] = {roster.entry(i).gait == Gait::learning, roster.entry(i).warm_up};
  }
  return field;
}

double count_of(const BigInt& generations) {
  constexpr double as_good_as_endless = 1e270;
  return bit_length(generations) < 896 ? generations.get_d() : as_good_as_endless;
}

/// Runs the legs that the chooser asks for, and tells it their times.
class AutoEngine final : public Engine {
 public:
  AutoEngine(const EngineSettings& settings, std::span<const EngineEntry> entries)
      : Engine(settings),
        roster_(entries, this->settings()),
        chooser_(roster_, field_of(roster_)) {}

  [[nodiscard]] std::string_view name() const override { return roster_.running().name(); }
  [[nodiscard]] std::uint64_t memory_in_use() const override { return roster_.memory_in_use(); }
  [[nodiscard]] std::vector<std::string_view> names_used() const override {
    return roster_.names_used().empty() ? Engine::names_used() : roster_.names_used();
  }

  void load(const Pattern& pattern, const BigInt& generation) override {
    roster_.forget_names();
    roster_.offer(pattern, generation);
    if (!chooser_.start()) roster_.throw_refusal();
    if (!chooser_.start_is_provisional()) roster_.forget_cells();
    forget_periods();
    skipped_ = 0;
    generation_ = generation;
  }

  void advance_to(const BigInt& target, const KeepGoing& keep_going) override {
    left_ = target - generation_;
    if (left_ <= 0) return;
    if (!settings().eager) chooser_.begin_call(count_of(left_));
    for (skip_periods(target); generation_ < target; skip_periods(target)) {
      try {
        if (!run_leg(target, keep_going)) return;
      } catch (const MemoryError&) {
        if (!recover(true)) throw;
      } catch (const std::bad_alloc&) {
        if (!recover(true)) throw;
      } catch (...) {
        if (!recover(false)) throw;
      }
    }
  }

  Pattern pattern() override { return charged(&Engine::pattern); }
  Pattern view() override { return charged(&Engine::view); }
  Footprint footprint() override { return charged(&Engine::footprint); }
  std::uint64_t hash() override { return charged(&Engine::hash); }
  std::vector<Region> regions(const Box& window) override {
    return roster_.running().regions(window);
  }

  void set_cells(std::span<const Cell> cells, bool alive) override {
    forget_periods();
    roster_.forget_cells();
    roster_.running().set_cells(cells, alive);
  }

 private:
  [[nodiscard]] bool is_learning() const {
    return roster_.entry(roster_.running_index()).gait == Gait::learning;
  }

  template <class Result>
  Result charged(Result (Engine::*question)()) {
    const Stopwatch watch;
    Result result = (roster_.running().*question)();
    chooser_.record_report(watch.seconds());
    return result;
  }

  void catch_up() {
    generation_ = roster_.running().generation() + skipped_;
    roster_.note_progress();
  }

  void forget_periods() {
    board_.reset();
    finder_ = {};
    seconds_ = 0;
  }

  /// Goes as far towards the target as the parts are sure, if that saves time.
  void jump_by_parts(Parts& parts, const BigInt& end, const BigInt& target) {
    const double distance = count_of(end - generation_);
    const double pace = chooser_.pace() > 0 ? chooser_.pace() : HUGE_VAL;
    const bool saves_time =
        distance >= shortest_jump && distance * pace > finder_.seconds_for_a_jump();
    if (end == generation_ || !(saves_time || roster_.is_stranded())) return;
    roster_.offer(parts.at(end), end);
    if (!chooser_.start()) roster_.keep_cells_aside();
    generation_ = end;
    if (end < target) chooser_.begin_call(count_of(target - end));
  }

  void use_parts(Parts& parts, const BigInt& target) {
    const BigInt end = std::min(target, parts.horizon().value_or(target));
    if (end < generation_) return finder_.drop_parts();
    jump_by_parts(parts, end, target);
    if (end == target) return;
    const bool is_worth_it = count_of(target - generation_) * pace_of_whole_ >
                             jumps_worth_setting_aside * finder_.seconds_for_a_jump();
    if (is_worth_it && !is_learning() && !roster_.is_stranded()) {
      roster_.set_aside(std::move(parts), pace_of_whole_);
    }
    finder_.drop_parts();
  }

  void skip_periods(const BigInt& target) {
    if (Parts* const parts = finder_.parts()) return use_parts(*parts, target);
    if (!board_) return;
    if (const std::optional<BigInt>& period = board_->period()) {
      const BigInt whole = (target - generation_) / *period * *period;
      skipped_ += whole;
      generation_ += whole;
    }
  }

  /// After an exception. Returns whether another engine goes on.
  bool recover(bool out_of_memory) {
    catch_up();
    if (std::exchange(is_asking_, false)) return false;
    chooser_.record(0, count_of(roster_.running().generation() - leg_start_), true);
    leg_start_ = roster_.running().generation();
    return chooser_.replace_failed(out_of_memory);
  }

  /// For tests: short legs, and a hand-over before most of them.
  Leg eager_leg(double left) {
    if (++eager_legs_ % 3 != 0) chooser_.appoint((roster_.running_index() + 1) % roster_.size());
    if (!is_learning()) return {.seconds = 0};
    return {.generations = eager_legs_ % 2 == 0 ? HUGE_VAL : std::ceil(left / 2)};
  }

  Leg next_leg(double left) {
    const bool had_parts_aside = roster_.has_parts_aside();
    const Leg leg = settings().eager ? eager_leg(left) : chooser_.next_leg(left);
    if (had_parts_aside && !roster_.has_parts_aside()) finder_.look_again();
    return leg;
  }

  /// Returns false if told to stop.
  bool run_leg(const BigInt& target, const KeepGoing& keep_going) {
    leg_start_ = roster_.running().generation();
    left_ = target - generation_;
    const double left = count_of(left_);
    const Leg leg = next_leg(left);
    const bool runs_whole = !roster_.has_parts_aside();
    roster_.forget_cells();
    Engine& engine = roster_.running();
    if (is_learning()) engine.expect(leg_start_ + left_);
    if (leg.generations < left) left_ = leg.generations;
    leg_end_ = leg_start_ + left_;
    const bool looks = left > least_run_for_period && ends_at_look_for_period();
    clock_.restart();
    bool go_on = true;
    const auto ask = [&](double partial) {
      is_asking_ = true;
      go_on = go_on && keep_going(partial);
      is_asking_ = false;
      return go_on;
    };
    const auto within_limits = [&](double partial) {
      catch_up();
      if (!ask(partial) || engine.generation() == leg_end_) return go_on;
      const double seconds = clock_.seconds();
      // A learner whose steps are short against the run is about to finish by itself.
      const bool is_slow = !is_learning() || seconds > std::min(0.4 * seconds_, 1.0);
      if (seeks_parts_ && is_slow && finder_.is_due(seconds_ + seconds)) {
        const bool has_found = find_parts(seconds, left, [&] { return ask(partial); });
        clock_.set_back(seconds);
        if (!go_on || has_found) return false;
      }
      const bool is_between_steps = partial == 0 && engine.generation() > leg_start_;
      if (!is_learning() && !is_between_steps) return true;
      if (!std::isinf(leg.bytes) && roster_.bytes() > leg.bytes) return false;
      if (is_between_steps) return seconds < std::min(leg.seconds, longest_leg_in_parts);
      return seconds < leg.seconds ||
             seconds * (count_of(leg_end_ - engine.generation()) - partial) <
                 leg.rivals_seconds * partial;
    };
    advance_leg(leg.generations < left, std::cref(within_limits));
    catch_up();
    const double seconds = clock_.seconds();
    seconds_ += seconds;
    left_ = engine.generation() - leg_start_;
    if (runs_whole) pace_of_whole_ = seconds / std::max(count_of(left_), 1.0);
    chooser_.note_tuning(clock_.take_change_of_cost());
    chooser_.record(seconds, count_of(left_), go_on && generation_ < target);
    leg_start_ = engine.generation();
    if (looks && engine.generation() == leg_end_) board_->look(engine);
    return go_on;
  }

  /// A learner's results serve later steps only if those start a multiple of their length away. So
  /// before more legs it takes the low binary digits first: 924 as 4, 8, 16, 128, 256 and 512.
  void advance_leg(bool more_follow, const KeepGoing& keep_going) {
    Engine& engine = roster_.running();
    if (!is_learning() || !more_follow) return engine.advance_to(leg_end_, keep_going);
    for (bool go_on = true; go_on && engine.generation() < leg_end_;) {
      const BigInt digit = power_of_two((leg_end_ - engine.generation()).trailing_zeros());
      engine.advance_to(engine.generation() + digit,
                        [&](double partial) { return go_on = keep_going(partial); });
    }
  }

  /// In the middle of a leg. Returns whether it is worth ending for what was found.
  bool find_parts(double seconds_in_leg, double generations_left,
                  const std::function<bool()>& ask) {
    std::exception_ptr from_hook;
    const double done = count_of(roster_.running().generation() - leg_start_);
    // The chooser times nothing where there is only one engine.
    const bool is_alone = roster_.size() == 1;
    const double pace = is_alone && done > 0 ? seconds_in_leg / done : chooser_.pace();
    const PartsFinder::Progress run{seconds_ + seconds_in_leg, generations_left - done, pace,
                                    !is_learning(), is_alone};
    finder_.look(roster_.running(), run, [&] {
      try {
        return !from_hook && ask();
      } catch (...) {
        from_hook = std::current_exception();
        return false;
      }
    });
    if (from_hook) std::rethrow_exception(from_hook);
    const Parts* const parts = finder_.parts();
    if (parts == nullptr) return false;
    if (!is_learning() || parts->horizon().value_or(leg_end_) >= leg_end_) return true;
    finder_.drop_parts();  // The step goes beyond them, and a longer watch may find better ones.
    return false;
  }

  /// Shortens the leg if a finite board is due for a look within it.
  bool ends_at_look_for_period() {
    if (!is_finite(settings().rule.grid()) || is_learning()) return false;
    if (!board_) board_.emplace();
    BigInt look = BoardPeriod::next_look(leg_start_);
    if (board_->period() || look > leg_end_) return false;
    leg_end_ = std::move(look);
    return true;
  }

  Roster roster_;
  Chooser chooser_;
  std::optional<BoardPeriod> board_;
  PartsFinder finder_;
  bool seeks_parts_ = !is_bounded(settings().rule.grid());
  double pace_of_whole_ = 0;  // In the last leg with no parts aside.
  double seconds_ = 0;        // In all legs since the cells were last set.
  BigInt skipped_;  // Whole periods by which the generation is ahead of the running engine's.
  // In the running engine's generations. They are members so that a short call allocates nothing.
  BigInt leg_start_;
  BigInt leg_end_;
  BigInt left_;
  LegClock clock_{*settings().kernels->tuning()};
  bool is_asking_ = false;  // An exception now comes from the caller's hook, not from an engine.
  std::uint64_t eager_legs_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_auto_engine(const EngineSettings& settings,
                                         std::span<const EngineEntry> entries) {
  return std::make_unique<AutoEngine>(settings, entries);
}

}  // namespace swarlife
