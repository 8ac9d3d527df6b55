// Running the leader: the start, the legs, and failures. chooser_trials.cpp has the trials.

#include "engine/auto/chooser.hpp"

#include <algorithm>
#include <utility>

namespace swarlife {
namespace {

/// A shorter time is mostly noise, and a job that ends sooner is not worth a thought.
constexpr double shortest_lap = 0.0001;
constexpr double longest_lap = 0.25;
constexpr double laps_in_a_run = 16;

/// A learner's first step has to beat what a steady engine is expected to take. Later steps get
/// this many times as long, but at most a share of that engine's time to go, and a moment more.
constexpr double later_step_share = 2;
constexpr double later_step_share_of_rest = 0.6;
constexpr double later_step_grace = 0.002;

/// A step on trial is stopped a little beyond its stake, so that it is plainly lost.
constexpr double overdraft = 1.1;

/// A trial may take this much more memory than the leader has, or more in proportion if the leader
/// needs longer than `patient_seconds`.
constexpr double trial_bytes = 192 << 20;
constexpr double patient_seconds = 1000;

}  // namespace

Chooser::Chooser(Track& track, std::vector<Contestant> field)
    : track_(track), field_(std::move(field)), estimates_(field_.size()), forms_(field_.size()) {}

double Chooser::warm_up_left() const { return field_[run_.running].warm_up - run_.since_hand_over; }

// A large pattern takes a while to get up to pace, and a trial is staked on what the lap shows.
double Chooser::lap_seconds() const {
  const double hand_over = estimates_[run_.running].hand_over;
  const double fair =
      on_trial() ? hand_over / 2 : std::max(run_.ledger.seconds() / laps_in_a_run, hand_over / 8);
  return std::clamp(fair, shortest_lap, longest_lap);
}

// A measured pace is carried forward as the estimate grows or shrinks with the pattern.
double Chooser::expected_cost(std::size_t engine) const {
  const Form& form = forms_[engine];
  const double likely = estimates_[engine].likely;
  if (form.cost == 0) return likely;
  const double growth = likely / form.likely_then;
  return std::isnormal(growth) ? form.cost * std::pow(growth, form.sensitivity) : form.cost;
}

double Chooser::steady_rivals_cost() const {
  double least = HUGE_VAL;
  for (std::size_t engine = 0; engine < field_.size(); ++engine) {
    if (!learns(engine) && forms_[engine].failed_at < 0) {
      least = std::min(least, expected_cost(engine));
    }
  }
  return least;
}

bool Chooser::start() {
  run_ = {};
  std::ranges::fill(forms_, Form{});
  if (field_.size() > 1) run_.first_population = track_.survey(run_.step, estimates_);
  run_.population_at_trial = run_.first_population;
  while (const auto engine = likeliest([&](std::size_t i) { return forms_[i].failed_at < 0; })) {
    if (track_.hand_over(*engine, Stay::for_good)) {
      run_.running = run_.leader = *engine;
      return true;
    }
    forms_[*engine].failed_at = 0;
  }
  return false;
}

void Chooser::begin_call(double generations) {
  constexpr double another_kind_of_call = 8;
  run_.before_call = run_.done;
  run_.step = run_.horizon = generations;
  if (generations <= another_kind_of_call * run_.longest_step) return;
  if (run_.longest_step == 0 && start_is_provisional() && field_.size() > 1) reconsider_start();
  run_.longest_step = generations;
  for (Form& form : forms_) form.not_before = 0;
}

// A learner is cheap to load, so it starts before the length of the calls is known.
bool Chooser::start_is_provisional() const {
  return learns(run_.running) || std::ranges::any_of(estimates_, &Estimate::awaits_step);
}

void Chooser::reconsider_start() {
  survey();
  const auto seconds_on = [&](std::size_t engine) {
    return (engine == run_.running ? 0 : estimates_[engine].hand_over) +
           estimates_[engine].likely * run_.step;
  };
  std::size_t best = run_.running;
  for (std::size_t engine = 0; engine < field_.size(); ++engine) {
    if (forms_[engine].failed_at < 0 && seconds_on(engine) < seconds_on(best)) best = engine;
  }
  appoint(best);
  run_.ledger = {};
}

Leg Chooser::next_leg(double generations_left) {
  if (field_.size() == 1) return {};
  // A caller that has come back so often is likely to come back as often again.
  run_.horizon = generations_left + run_.before_call;
  if (run_.lap.is_over || (run_.lap.generations > 0 && run_.lap.seconds >= lap_seconds())) {
    const double rest = rest_of_round_lap(generations_left);
    if (rest > 0) return {rest, lap_seconds()};
    review();
  }
  if (learns(run_.running)) return learners_leg(generations_left);
  return {warm_up_left() > 0 ? warm_up_left() : HUGE_VAL, lap_seconds() - run_.lap.seconds};
}

// A learner pays for each binary digit of the distance with a step over all its cells. So a lap,
// which a trial may follow, goes on a little and takes the low digits with it.
double Chooser::rest_of_round_lap(double generations_left) const {
  if (run_.lap.is_over || learns(run_.running) || run_.lap.seconds >= 2 * lap_seconds() ||
      std::ranges::none_of(field_, &Contestant::learns)) {
    return 0;
  }
  return std::fmod(generations_left, power_of_two_below(run_.lap.generations / 2));
}

Leg Chooser::learners_leg(double generations_left) const {
  Leg leg;
  // The low digits of the distance go first. Later steps then start a multiple of this one from
  // here, where they can use its results, and the last is as round as it can be.
  if (generations_left > 2 * run_.learners_step) {
    leg.generations = run_.learners_step + std::fmod(generations_left, run_.learners_step);
  }
  const double generations = std::min(leg.generations, generations_left);
  if (on_trial()) {
    leg.seconds = generations * run_.leader_cost + overdraft * (run_.stake - run_.behind);
    leg.bytes = run_.trial_room;
    return leg;
  }
  // It is given up only where a steady engine would clearly have done better.
  for (std::size_t engine = 0; engine < field_.size(); ++engine) {
    if (learns(engine) || forms_[engine].failed_at >= 0) continue;
    const double cost = expected_cost(engine);
    const double by_rival = generations * cost;
    const double for_later_step =
        std::min(later_step_share * by_rival, later_step_share_of_rest * run_.horizon * cost);
    const double limit =
        std::isinf(run_.learners_step) ? by_rival : for_later_step + later_step_grace;
    if (const double most = std::max(limit, estimates_[engine].hand_over); most < leg.seconds) {
      leg.seconds = most;
      leg.rivals_seconds = by_rival + estimates_[engine].hand_over;
    }
  }
  return leg;
}

double Chooser::room_for_trial() const {
  const double patience = std::max(run_.cost * run_.horizon / patient_seconds, 1.0);
  return (trial_bytes + track_.bytes()) * patience;
}

void Chooser::record(double seconds, double generations, bool call_goes_on) {
  const bool ends_warm_up = warm_up_left() > 0 && generations >= warm_up_left();
  run_.lap.seconds += seconds;
  run_.lap.generations += generations;
  run_.lap.is_over = ends_warm_up || (learns(run_.running) && call_goes_on);
  run_.done += generations;
  run_.since_hand_over += generations;
  run_.is_surveyed = false;
}

void Chooser::record_report(double seconds) {
  if (run_.lap.generations > 0) run_.lap.seconds += seconds;
}

void Chooser::scale_paces(double factor) {
  for (Form& form : forms_) {
    form.cost *= factor;
    form.least_stake *= factor;
  }
  if (!learns(run_.leader)) {
    run_.leader_cost *= factor;
    run_.stake *= factor;
  }
  run_.last_laps_cost *= factor;
}

void Chooser::survey() {
  if (std::exchange(run_.is_surveyed, true)) return;
  const double start = track_.now();
  track_.survey(run_.step, estimates_);
  run_.ledger.add_lost(track_.now() - start);
}

bool Chooser::hand_over(std::size_t engine, Stay stay) {
  const double start = track_.now();
  const bool is_taken = track_.hand_over(engine, stay);
  run_.ledger.add_lost(track_.now() - start);
  if (!is_taken) {
    forms_[engine].failed_at = run_.done;
    postpone(engine);
    return false;
  }
  run_.running = engine;
  run_.since_hand_over = 0;
  run_.last_laps_cost = HUGE_VAL;
  run_.learners_step = HUGE_VAL;
  run_.ledger.add_useful(std::exchange(run_.lap, {}).seconds);
  return true;
}

void Chooser::appoint(std::size_t engine) {
  if (engine != run_.running) hand_over(engine);
  run_.leader = run_.running;
}

bool Chooser::replace_failed(bool out_of_memory) {
  constexpr double about_the_same_point = 1.125;
  constexpr double beyond_any_steady_engine = 1e18;
  forms_[run_.running].failed_at = run_.done;
  if (field_.size() == 1) return false;
  postpone(run_.running);
  const auto may_manage = [&](std::size_t engine) {
    const double failed_at = forms_[engine].failed_at;
    return (failed_at < 0 || run_.done > about_the_same_point * failed_at) &&
           (out_of_memory || learns(engine) || run_.horizon < beyond_any_steady_engine);
  };
  std::optional<std::size_t> engine =
      on_trial() && may_manage(run_.leader) ? run_.leader : likeliest(may_manage);
  while (engine && !hand_over(*engine)) engine = likeliest(may_manage);
  run_.leader = run_.running;
  return engine.has_value();
}

}  // namespace swarlife
