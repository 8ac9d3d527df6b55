#pragma once

namespace swarlife {

/// The book-keeping that decides between two engines, from times alone. One engine holds the lead.
/// Now and then the other gets a trial, and takes the lead if it advances faster. All progress
/// counts, so a trial costs only the time by which it falls behind the leader's pace, and those
/// losses may add up to only a bounded share of the run.
class Contest {
 public:
  /// What the running engine did.
  void record(double seconds, double generations);

  /// Time spent on a hand-over or a look at the pattern, which advanced nothing.
  void record_overhead(double seconds);

  [[nodiscard]] bool on_trial() const { return on_trial_; }

  /// Seconds a generation, of the engine that is running and of the other. 0 is unknown.
  [[nodiscard]] double cost() const { return cost_; }
  [[nodiscard]] double rival_cost() const { return rival_cost_; }
  void set_rival_cost(double cost) { rival_cost_ = cost; }

  [[nodiscard]] double seconds() const { return useful_ + lost_; }

  /// The time that may still be lost, with so many generations to go.
  [[nodiscard]] double allowance(double generations_left) const;

  /// Whether a trial is due whose hand-overs take that long.
  [[nodiscard]] bool can_afford_trial(double hand_over, double generations_left) const;

  /// Whether the engine on trial has used up its allowance.
  [[nodiscard]] bool trial_is_lost() const { return on_trial_ && behind_ >= stake_; }

  /// How much further the engine on trial may fall behind.
  [[nodiscard]] double slack() const { return stake_ - behind_; }

  /// Of the rival, which has just taken over, or else of the engine that was running.
  void start_trial(double generations_left, bool of_rival);

  /// For a lost trial, or an engine that cannot go on. The other takes over unless it refused.
  void end_trial(bool other_runs);

  /// Puts off the next trial until the run has lasted twice as long.
  void postpone_trial();

  /// Whether a trial has been lost, and forgive() is still to be had.
  [[nodiscard]] bool can_forgive() const { return next_stake_ > 0 && !has_forgiven_; }

  /// Forgets the losses so far, for a pattern that has changed its nature. This works only once, so
  /// that they stay bounded.
  void forgive();

 private:
  double useful_ = 0;
  double lost_ = 0;
  double cost_ = 0;
  double rival_cost_ = 0;
  bool on_trial_ = false;
  double stake_ = 0;   // What this trial may lose.
  double behind_ = 0;  // What it has lost.
  double not_before_ = 0;
  double next_stake_ = 0;  // A lost trial is not repeated until much more can be staked.
  bool has_forgiven_ = false;
};

}  // namespace swarlife
