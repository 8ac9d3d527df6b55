#pragma once

// Decides which of any number of engines runs, from their estimates and from times alone.
//
// One engine leads. Now and then another takes the cells on trial, and takes the lead if it
// advances faster. All progress counts, so a trial costs only its hand-overs and the time by which
// it falls behind the leader's pace.

#include <cmath>
#include <optional>
#include <vector>

#include "engine/auto/ledger.hpp"
#include "engine/auto/track.hpp"

namespace swarlife {

struct Contestant {
  bool learns = false;
  int warm_up = 0;
};

/// How far the running engine is to go before the chooser hears of it: to the first limit reached.
struct Leg {
  double generations = HUGE_VAL;
  double seconds = HUGE_VAL;
  double bytes = HUGE_VAL;
  /// What the same generations would take on another engine. A learner's step that is stopped is
  /// lost, so it may pass `seconds` if its rest seems shorter than this.
  double rivals_seconds = 0;
};

class Chooser {
 public:
  Chooser(Track& track, std::vector<Contestant> field);

  /// Forgets all, and hands the cells to the likeliest engine that takes them. False if none does.
  bool start();

  /// Whether the first call may move the cells, which are then best kept as they were given.
  [[nodiscard]] bool start_is_provisional() const;

  /// The caller has asked for so many more generations.
  void begin_call(double generations);

  /// May hand the cells to another engine first.
  Leg next_leg(double generations_left);

  /// What the running engine did, and whether the call goes on.
  void record(double seconds, double generations, bool call_goes_on);

  /// Reports between short calls can cost more than the steps, so they count against the engine.
  void record_report(double seconds);

  /// The rule has been tuned, so what was measured before would now take this share of the time.
  void note_tuning(double factor) { run_.lap.tuning *= factor; }

  /// The seconds that a generation has lately taken; 0 until that is known.
  [[nodiscard]] double pace() const {
    return on_trial() ? std::min(run_.cost, run_.leader_cost) : run_.cost;
  }

  /// Makes an engine the leader, if it takes the cells.
  void appoint(std::size_t engine);

  /// The running engine cannot go on. Returns whether another has taken the cells.
  bool replace_failed(bool out_of_memory);

 private:
  /// What the run has shown of one engine.
  struct Form {
    double cost = 0;         // Seconds a generation when it last ran steadily; 0 if it has not.
    double likely_then = 0;  // Its estimate at that time.
    double sensitivity = 1;  // The power of its estimate that its pace has followed. A worm has 0.
    double not_before = 0;   // Seconds into the run.
    double least_stake = 0;  // A lost trial is not repeated until more can be staked.
    double failed_at = -1;   // Generations into the run.
  };

  /// The work since the last review, which may span several legs and calls.
  struct Lap {
    double seconds = 0;
    double generations = 0;
    bool is_over = false;
    double tuning = 1;  // It applies once the lap is judged, most of which came before.
  };

  /// All that start() forgets, beside the forms.
  struct Run {
    Ledger ledger;
    Lap lap;
    std::size_t running = 0;
    std::size_t leader = 0;
    double cost = 0;  // Seconds a generation, lately.
    double last_laps_cost = HUGE_VAL;
    double leader_cost = 0;  // During a trial.
    double stake = 0;        // What the trial may lose.
    double trust = 0;        // The part of that which it may lose however slow it is.
    double behind = 0;       // What it has lost.
    double trial_room = 0;   // Bytes.
    double done = 0;         // Generations, as are the next seven.
    double since_hand_over = 0;
    double before_call = 0;
    double step = HUGE_VAL;
    double longest_step = 0;
    double horizon = 0;
    double learners_step = HUGE_VAL;
    double leaders_step = HUGE_VAL;  // Its learners_step when the trial began.
    double first_population = 0;
    double population_at_trial = 0;
    double population_at_review = 0;
    bool is_surveyed = false;  // Since the cells last advanced.
  };

  static double power_of_two_below(double value) { return std::ldexp(1.0, std::ilogb(value)); }

  [[nodiscard]] bool learns(std::size_t engine) const { return field_[engine].learns; }
  [[nodiscard]] bool on_trial() const { return run_.running != run_.leader; }
  [[nodiscard]] double warm_up_left() const;
  [[nodiscard]] double lap_seconds() const;
  [[nodiscard]] double leaders_cost() const { return on_trial() ? run_.leader_cost : run_.cost; }
  [[nodiscard]] double slowdown() const;
  [[nodiscard]] double seconds_to_go() const;
  [[nodiscard]] double allowance() const { return run_.ledger.allowance(seconds_to_go()); }
  [[nodiscard]] double expected_cost(std::size_t engine) const;
  [[nodiscard]] double steady_rivals_cost() const;
  [[nodiscard]] double round_trip(std::size_t engine) const;
  [[nodiscard]] bool may_win(std::size_t engine) const;
  [[nodiscard]] double affordable_step(double share_of_stake) const;
  [[nodiscard]] double margin_for_growth() const;
  [[nodiscard]] bool is_due(std::size_t engine, double allowed) const;
  [[nodiscard]] double trust_in(std::size_t engine) const;
  [[nodiscard]] double room_for_trial() const;
  [[nodiscard]] double rest_of_round_lap(double generations_left) const;
  [[nodiscard]] Leg learners_leg(double generations_left) const;
  template <class Admits>
  [[nodiscard]] std::optional<std::size_t> likeliest(Admits admits) const;

  void survey();
  bool hand_over(std::size_t engine, Stay stay = Stay::for_good);
  void postpone(std::size_t engine);
  void reconsider_start();
  void review();
  void scale_paces(double factor);
  void judge_trial(const Lap& lap, bool was_warm);
  bool plan_next_step_on_trial(double last_step, double last_loss);
  void lengthen_learners_step(double last, double rivals_cost);
  void note_pace();
  void forgive_if_settled();
  bool is_dying_down();
  bool may_be_small_chaos();
  void consider_trials();
  bool start_trial(std::size_t engine);

  Track& track_;
  std::vector<Contestant> field_;
  std::vector<Estimate> estimates_;
  std::vector<Form> forms_;
  Run run_;
};

template <class Admits>
std::optional<std::size_t> Chooser::likeliest(Admits admits) const {
  std::optional<std::size_t> best;
  for (std::size_t engine = 0; engine < field_.size(); ++engine) {
    if (admits(engine) && (!best || expected_cost(engine) < expected_cost(*best))) best = engine;
  }
  return best;
}

}  // namespace swarlife
