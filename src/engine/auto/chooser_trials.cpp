// Who gets a trial, and who wins it.

#include <algorithm>
#include <utility>

#include "engine/auto/chooser.hpp"

namespace swarlife {
namespace {

/// An engine that is expected to take less than this share of the leader's time is no gamble.
constexpr double clear_lead = 0.5;

/// A steady engine that was seen to be this many times slower than a learner is left alone.
constexpr double far_behind = 4;

/// How many times its hand-overs a gamble's stake must be. It is more where the engine has had its
/// chance, or had none when the cells were last looked at.
constexpr double stake_for_fair_chance = 1;
constexpr double stake_for_poor_chance = 8;

/// A stake is at most this share of the leader's time to go, and after a loss this much higher.
constexpr double greatest_stake_share = 1.0 / 3;
constexpr double stake_growth = 1.2;

/// Hand-overs this many times shorter than the run so far, and than the rest, are a trifle.
constexpr double trifles_in_a_run = 12;

/// A pace from a short run, with cold caches, may be this many times too slow.
constexpr double error_of_a_short_run = 2;

/// A large pattern may go on getting faster after its warm-up, as tiles fall asleep and ships
/// leave them. While a lap costs less than this share of the last, its pace is not yet known.
constexpr double fall_while_settling_in = 0.7;

/// A seed that has grown this many times over may be chaos for so many generations. While that is
/// small, and so has this pace, a steady engine sees it through in so many seconds.
constexpr double growth_of_a_seed = 6;
constexpr double life_of_small_chaos = 60'000;
constexpr double pace_of_small_chaos = 1e-6;
constexpr double seconds_for_small_chaos = 0.01;

/// A learner that is more than this many times slower than the leader seldom catches up soon, and
/// may lose so much less of the time to go.
constexpr double promising_slowness = 1.5;

/// One that is less than this many times slower may go on beyond its stake.
constexpr double close_behind = 1.3;

/// The leader would take these shares of the stake for a learner's step. Until the first is done,
/// the learner may be many times slower.
constexpr double first_step_share = 0.125;
constexpr double later_steps_share = 0.5;

/// Part of what a pattern gains is ash. So until it has grown this many times and shown better, a
/// steady engine's pace is taken to follow this power of its estimate.
constexpr double telling_growth = 4;
constexpr double first_sensitivity = 0.6;

constexpr double shortest_step = 8;

}  // namespace

// The leader's pace now against its mean: n + 1 if it follows the nth power of the generation.
double Chooser::slowdown() const {
  const double seconds = run_.ledger.useful_seconds();
  return seconds > 0 ? leaders_cost() * run_.done / seconds : 1;
}

// What grows faster than a line mostly goes on so, and is cheapest to learn while it is small.
double Chooser::seconds_to_go() const {
  constexpr double slowdown_of_a_line = 2;
  constexpr double greatest_growth = 4;
  const double to_halfway = 1 + run_.horizon / 2 / std::max(run_.done, 1.0);
  const double growth = std::pow(to_halfway, slowdown() - slowdown_of_a_line);
  return leaders_cost() * run_.horizon * std::clamp(growth, 1.0, greatest_growth);
}

double Chooser::round_trip(std::size_t engine) const {
  return estimates_[engine].hand_over + estimates_[run_.running].hand_over;
}

// Estimates grow with the pattern, but a worm's trail costs a steady engine nothing. So a pace that
// was measured stands until another is, where finding that out is a trifle.
bool Chooser::may_win(std::size_t engine) const {
  const double measured = forms_[engine].cost;
  return estimates_[engine].best < run_.cost ||
         (measured > 0 && measured < error_of_a_short_run * run_.cost &&
          trifles_in_a_run * round_trip(engine) < run_.ledger.seconds());
}

// The wait is as long as the run so far, unless that is far more than a trial costs.
void Chooser::postpone(std::size_t engine) {
  constexpr double long_wait = 1;
  constexpr double trials_in_a_wait = 100;
  const double now = run_.ledger.seconds();
  forms_[engine].not_before =
      now + std::min(std::max(now, round_trip(engine)),
                     std::max(long_wait, trials_in_a_wait * round_trip(engine)));
}

void Chooser::review() {
  const Lap lap = std::exchange(run_.lap, {});
  const bool was_warm = lap.generations <= -warm_up_left();
  const double cost = lap.seconds / std::max(lap.generations, 1.0);
  // A steady engine's lap may have been held up by another process, but seldom two running.
  const double cost_before = std::exchange(run_.last_laps_cost, cost);
  run_.cost = learns(run_.running) ? cost : std::min(cost, cost_before);
  if (on_trial()) {
    judge_trial(lap, was_warm);
    return scale_paces(lap.tuning);
  }
  scale_paces(lap.tuning);
  run_.ledger.add_useful(lap.seconds);
  if (learns(run_.running)) {
    if (lap.generations == 0) {
      // A step that was stopped may only show that the pattern has grown. Then it is taken up
      // again.
      survey();
      if (learners_leg(run_.horizon - run_.before_call).seconds > 2 * lap.seconds) return;
    }
    lengthen_learners_step(lap.generations, steady_rivals_cost());
  }
  const bool is_settling_in = !learns(run_.running) &&
                              cost < fall_while_settling_in * cost_before &&
                              run_.ledger.seconds() < estimates_[run_.running].hand_over / 2;
  if (!was_warm || is_settling_in) return;
  forgive_if_settled();
  consider_trials();
}

// The further a learner is ahead, the less there is to learn from a short step.
void Chooser::lengthen_learners_step(double last, double rivals_cost) {
  const double lead = std::clamp(rivals_cost / run_.cost, 1.0, 1e300);
  run_.learners_step =
      last > 0 ? power_of_two_below(std::max(last, shortest_step)) * 2 * power_of_two_below(lead)
               : shortest_step;
  run_.learners_step = std::min(run_.learners_step, 1e300);
}

// Chaos seldom has the same population twice running. Ash and ships mostly do, and are what a
// learner is best at.
void Chooser::forgive_if_settled() {
  const auto has_lost = [](const Form& form) { return form.least_stake > 0; };
  if (!run_.ledger.can_forgive() || std::ranges::none_of(forms_, has_lost)) return;
  const double population = track_.population();
  if (std::exchange(run_.population_at_review, population) != population) return;
  run_.ledger.forgive();
  for (Form& form : forms_) form.least_stake = form.not_before = 0;
}

// While a soup burns out nothing in it repeats, and the leader's pace says little about the future.
bool Chooser::is_dying_down() {
  constexpr double large_population = 2000;
  constexpr double fast_fall = 0.95;
  const double population = track_.population();
  const double before = std::exchange(run_.population_at_trial, population);
  return population > large_population && population < fast_fall * before;
}

// A fractal grows from a seed too, but a learner shows that at once. So it gets one short trial.
bool Chooser::may_be_small_chaos() {
  return !learns(run_.running) && run_.done < life_of_small_chaos &&
         run_.ledger.seconds() < seconds_for_small_chaos && run_.cost < pace_of_small_chaos &&
         track_.population() > growth_of_a_seed * run_.first_population;
}

bool Chooser::is_due(std::size_t engine, double allowed) const {
  const Form& form = forms_[engine];
  if (engine == run_.running || run_.ledger.seconds() < form.not_before) return false;
  const double to_go = learns(engine) ? seconds_to_go() : run_.cost * run_.horizon;
  const double expected = expected_cost(engine);
  if (!learns(engine) && learns(run_.running) &&
      std::min(form.cost, expected) > far_behind * run_.cost) {
    return false;
  }
  if (!learns(engine) && expected < clear_lead * run_.cost &&
      to_go - expected * run_.horizon > round_trip(engine)) {
    return true;
  }
  // A steady engine's trials are short and ever rarer, so they need not wait for a learner's
  // losses.
  if (!learns(engine) && may_win(engine) &&
      trifles_in_a_run * round_trip(engine) < std::min(run_.ledger.seconds(), to_go)) {
    return true;
  }
  const bool is_fair = may_win(engine) && form.cost == 0;
  const double stake =
      std::max(form.least_stake,
               round_trip(engine) * (is_fair ? stake_for_fair_chance : stake_for_poor_chance));
  return stake <= allowed && 2 * stake < to_go;
}

// A survey is paid from the allowance, and finds a growing pattern dearer to hand over than the
// last did. Without a margin all that is allowed could go to surveys, and none to a trial. The more
// the leader has slowed down, the more the time to go is underrated, and so the allowance too.
double Chooser::margin_for_growth() const {
  return std::clamp(slowdown() - 1, 0.0, 1.0) * allowance();
}

// Steady engines go first: their trials are short, and a learner's takes all that there is.
void Chooser::consider_trials() {
  std::optional<bool> is_too_early;
  for (const bool learners : {false, true}) {
    const auto waits = [&](std::size_t each) {
      return learns(each) == learners && is_due(each, allowance());
    };
    while (const std::optional<std::size_t> engine = likeliest(waits)) {
      if (forms_[*engine].least_stake > 0 && may_be_small_chaos()) return;
      if (!is_too_early) is_too_early = !learns(run_.running) && is_dying_down();
      // The wait would come on top of that for repaying a slow start.
      if (!*is_too_early || estimates_[*engine].awaits_step) {
        const double margin = margin_for_growth();
        survey();
        if (!is_due(*engine, allowance() + margin)) continue;
        if (may_win(*engine) && start_trial(*engine)) return;
      }
      postpone(*engine);
    }
  }
}

void Chooser::note_pace() {
  if (learns(run_.running)) return;
  Form& form = forms_[run_.running];
  const double likely = estimates_[run_.running].likely;
  if (form.cost > 0 && likely > telling_growth * form.likely_then) {
    form.sensitivity =
        std::clamp(std::log(run_.cost / form.cost) / std::log(likely / form.likely_then), 0.0, 1.0);
  }
  // Far ahead of its estimate, an engine has most of the pattern asleep, and so will what is added.
  constexpr double mostly_asleep = 8;
  if (form.cost == 0) form.sensitivity = mostly_asleep * run_.cost < likely ? 0 : first_sensitivity;
  form.cost = run_.cost;
  form.likely_then = likely;
}

// A step that is stopped loses the leader's time for it too, on top of the stake.
double Chooser::affordable_step(double share_of_stake) const {
  return power_of_two_below(
      std::clamp(share_of_stake * run_.stake / run_.leader_cost, shortest_step, 1e300));
}

// A machine is slow at first, and repays a learner only once all its parts have been met. What has
// grown or burnt down since it was loaded may look like one, but is mostly ash.
double Chooser::trust_in(std::size_t engine) const {
  constexpr double small_change = 0.1;
  const double change = std::abs(run_.population_at_trial - run_.first_population);
  if (forms_[engine].least_stake > 0 || change > small_change * run_.first_population) return 0;
  return std::min(estimates_[engine].lesson, greatest_stake_share * seconds_to_go());
}

bool Chooser::start_trial(std::size_t engine) {
  note_pace();
  const double known = run_.since_hand_over;
  const double trip = round_trip(engine);
  const double to_go = seconds_to_go();
  const bool is_small_chaos = may_be_small_chaos();
  run_.trust = trust_in(engine);
  run_.trial_room = room_for_trial();
  run_.leaders_step = run_.learners_step;
  if (!hand_over(engine, Stay::on_trial)) return false;
  run_.leader_cost = run_.cost;
  run_.behind = 0;
  const double allowed = run_.ledger.allowance(is_small_chaos ? 0 : to_go);
  run_.stake = std::max({trip, run_.trust, std::min(allowed, greatest_stake_share * to_go)});
  // The pace so far says little about a growing pattern many times further on.
  constexpr double always_foreseeable = 512;
  run_.learners_step = std::min(affordable_step(first_step_share),
                                power_of_two_below(std::max(3 * known, always_foreseeable)));
  return true;
}

// Returns whether there is to be one. A step that has to be stopped is lost whole, so none is begun
// that would lose the stake.
bool Chooser::plan_next_step_on_trial(double last_step, double last_loss) {
  if (last_step == 0) return false;
  const double slowness = run_.cost / run_.leader_cost;
  const double hope = promising_slowness / slowness;
  const double to_go = hope > 1 ? seconds_to_go() : run_.leader_cost * run_.horizon;
  const double greatest_stake = greatest_stake_share * to_go;
  // A run of fixed length may never afford another trial, and a longer step is cheap now.
  if (slowness < close_behind && run_.behind < greatest_stake) {
    constexpr double losses_for_a_longer_step = 3;
    run_.stake = std::max(run_.stake, run_.behind + losses_for_a_longer_step * last_loss);
  }
  run_.learners_step = std::min(run_.learners_step, affordable_step(later_steps_share));
  if (run_.behind + last_loss * run_.learners_step / last_step > run_.stake) {
    run_.learners_step = power_of_two_below(last_step);
  }
  const double worth = std::max(hope * greatest_stake, run_.trust);
  return run_.behind + last_loss < std::min(run_.stake, worth);
}

void Chooser::judge_trial(const Lap& lap, bool was_warm) {
  const std::size_t challenger = run_.running;
  const bool has_room = !learns(challenger) || track_.bytes() <= run_.trial_room;
  if (learns(challenger) && !learns(run_.leader) && lap.generations > 0) {
    // A pattern that has grown during the trial would have slowed the leader down too.
    survey();
    run_.leader_cost = expected_cost(run_.leader);
  }
  const double loss = std::max(lap.seconds - lap.generations * run_.leader_cost, 0.0);
  run_.ledger.add_lost(loss);
  run_.ledger.add_useful(lap.seconds - loss);
  run_.behind += loss;
  lengthen_learners_step(lap.generations, run_.leader_cost);
  if (lap.generations > 0 && run_.cost < run_.leader_cost) {
    if (!learns(run_.leader)) postpone(run_.leader);
    track_.retire(run_.leader);
    run_.leader = challenger;
    return;
  }
  const bool can_go_on = learns(challenger) ? plan_next_step_on_trial(lap.generations, loss)
                                            : !was_warm && run_.behind < run_.stake;
  if (has_room && can_go_on) return;
  if (learns(challenger)) {
    forms_[challenger].least_stake = stake_growth * run_.stake;
  } else {
    survey();
    note_pace();
  }
  if (!hand_over(run_.leader)) {
    run_.leader = challenger;
    return;
  }
  if (!learns(challenger) || !has_room) postpone(challenger);
  // A learner goes on with steps as long as those that it had reached.
  run_.learners_step = run_.leaders_step;
  run_.cost = run_.last_laps_cost = run_.leader_cost;
}

}  // namespace swarlife
