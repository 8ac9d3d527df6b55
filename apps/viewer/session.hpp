#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string>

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
  BigInt first_generation;
  std::string engine;  ///< Empty until one has run.
  bool playing = false;
  int speed = 0;
  BigInt step = 1;
  double rate = 0;  ///< Generations a second, as last measured.
  bool overlay = false;
  std::uint64_t changes = 0;  ///< Rises when the user changes the cells or the rule.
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

  void play();
  /// Also gives up any step or jump under way.
  void pause();
  void play_or_pause();
  void step();
  void step_back();
  void go_to(const BigInt& generation);
  void reset();
  void set_speed(int speed);
  void change_speed(int change);
  void set_overlay(bool shown);

  void load(const Moment& start);
  /// Returns how many live cells did not fit on the rule's grid.
  BigInt set_rule(const Rule& rule);
  /// `cells` count from (x, y).
  void draw(const BigInt& x, const BigInt& y, std::span<const Cell> cells, bool alive);
  void undo();
  void redo();

  /// When work() should next be called, if at all.
  [[nodiscard]] std::optional<Clock::time_point> next_work() const;

  /// Runs one step or jump, unless the hook stops it. A failure pauses, and shows in the status.
  void work(const ProgressHook& hook);

 private:
  void stop();
  void stop_for_change();
  void show_change();
  void show_present();
  void prepare_universe();
  void run(const BigInt& generations, const ProgressHook& hook);
  void measure_rate();

  UniverseOptions options_;
  Timeline timeline_;
  Status status_;
  std::optional<Universe> universe_;  // If there is one, it holds the present.
  std::optional<BigInt> target_;
  Clock::time_point next_frame_;
  Clock::time_point rate_since_;
  BigInt rate_from_;
};

}  // namespace swarlife::viewer
