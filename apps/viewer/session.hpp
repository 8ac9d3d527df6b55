#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "swarlife/universe.hpp"
#include "viewer/snapshot.hpp"
#include "viewer/timeline.hpp"

namespace swarlife::viewer {

// Speed 0 is one generation a frame at 60 frames a second. Each one below halves the frames, and
// each one above doubles the step. At the fastest, the step doubles from frame to frame.
constexpr int slowest_speed = -6;
constexpr int doubling_speed = 25;

/// All that a screen shows of a session.
struct Status {
  std::shared_ptr<const Snapshot> snapshot;
  /// A pasted pattern that is not yet put down, around (0, 0), or null.
  std::shared_ptr<const Snapshot> floating;
  std::uint64_t pastes = 0;
  std::uint64_t floating_changes = 0;
  std::optional<Selection> selection;
  BigInt first_generation;
  std::optional<BigInt> target;  ///< Of a step or a jump under way.
  std::string engine;            ///< Empty until one has run.
  bool playing = false;
  int speed = 0;
  BigInt step = 1;
  double rate = 0;  ///< Generations a second while it plays.
  bool overlay = false;
  std::uint64_t changes = 0;  ///< Rises when the user changes the cells or the rule.
  std::uint64_t edits = 0;    ///< The same, but not for going back past a change.
  bool can_undo = false;
  bool can_redo = false;
  std::string failure;  ///< Why the last run stopped early, until the next one starts.
};

/// A pattern that a user plays, rewinds and edits. Commands return soon and throw Error; running is
/// left to work(). For one thread at a time.
class Session {
 public:
  using Clock = std::chrono::steady_clock;

  Session(const Moment& start, UniverseOptions options);

  [[nodiscard]] Status status() const;

  /// The start, or the last edit on the way to the present.
  [[nodiscard]] const Moment& last_change() const { return timeline_.last_change(); }

  /// What the commands since the last call have to tell the user.
  std::vector<std::string> take_notices() { return std::exchange(notices_, {}); }

  void play();
  /// Also gives up any step or jump under way. One that leads back then has not happened.
  void pause();
  void play_or_pause();
  /// These two take the speed's step.
  void step();
  void step_back();
  /// From the end of a jump under way in the same direction, and else from the present. Back no
  /// further than the start.
  void go_by(const BigInt& generations);
  void go_to(const BigInt& generation);
  void reset();
  void set_speed(int speed);
  void change_speed(int change);
  void set_overlay(bool shown);

  void load(const Moment& start);
  /// While a pattern floats, these two act on it. The last undo takes it away.
  void undo();
  void redo();

  // From here to replace_with_floating(), see session_edits.cpp.

  /// Centres the pattern if the rule's grid then holds more of it.
  void set_rule(const Rule& rule);
  /// `cells` count from (x, y).
  void draw(const BigInt& x, const BigInt& y, std::span<const Cell> cells, int state);

  void select(const Box& box);
  void select_all();
  void deselect();
  /// Or the floating pattern, if there is one.
  void clear_selection();
  void crop_to_selection();
  void fill_selection(int state, std::uint64_t seed);
  /// Cells that are moved or turned stay lifted; see Lift. On a torus they wrap.
  void move_selection(const BigInt& dx, const BigInt& dy);
  /// The floating pattern if there is one, else the selection.
  void turn(Orientation orientation);

  void paste(const Moment& pasted);
  void advance_floating();
  /// With the floating pattern's (0, 0) at (x, y). It becomes the selection.
  void put_down(const BigInt& x, const BigInt& y);
  void discard_floating();
  /// Loads what was pasted, turned and advanced as it now is, with its own rule.
  void replace_with_floating();

  /// When work() should next be called, if at all.
  [[nodiscard]] std::optional<Clock::time_point> next_work() const;

  /// Runs one step or jump, unless the hook stops it. A failure pauses, and shows in the status.
  void work(const ProgressHook& hook);

 private:
  /// The floating pattern as the board shows it, and as it would replace the board.
  struct Pasted {
    Moment shown;
    Moment own;
  };

  [[nodiscard]] std::uint64_t keeping_budget() const;
  [[nodiscard]] Moment starting(Moment moment) const;
  [[nodiscard]] const Selection& selected() const;
  [[nodiscard]] Lift lifted() const;
  [[nodiscard]] Pasted floating() const;
  [[nodiscard]] Pattern kept_on_grid(const Pattern& cells, const Rule& rule);
  void change(const Pattern& cells);
  void change(const Pattern& cells, const Rule& rule);
  void place(const Piece& piece, const Pattern& ground);
  void change_floating(const Pasted& pasted);
  void show_floating();

  void give_up_way_back();
  void arrive_back();
  void stop_for_change();
  void show_change();
  void show_present();
  [[nodiscard]] std::shared_ptr<const Snapshot> snapshot_with_regions();
  [[nodiscard]] const Moment& reached() const;
  [[nodiscard]] Universe universe_at(const Moment& moment) const;
  Universe& prepare_universe();

  // In session_runs.cpp, with next_work() and work().
  void run(const BigInt& target, const ProgressHook& hook);
  bool count_towards(const BigInt& target, Universe& universe, PopulationRecord& record,
                     const ProgressHook& hook) const;
  bool sample_towards(const BigInt& target, Universe& universe, PopulationRecord& record,
                      const ProgressHook& hook) const;
  [[nodiscard]] Clock::duration frame_time() const;
  void measure_rate();

  UniverseOptions options_;
  Timeline timeline_;
  Status status_;
  std::vector<std::string> notices_;
  std::vector<Pasted> pasted_;  // Each form that it has had, for undo. The last one floats.
  std::vector<Pasted> pasted_undone_;
  // How far the run to an earlier generation has got. The present stays until it arrives.
  std::optional<Moment> way_back_;
  std::optional<Universe> universe_;  // If there is one, it holds reached().
  BigInt universe_start_;
  Clock::time_point next_frame_;
  Clock::time_point rate_since_;
  BigInt rate_from_;
};

}  // namespace swarlife::viewer
