#include "viewer/session.hpp"

#include <algorithm>
#include <new>

#include "analysis/stepping.hpp"
#include "pattern/access.hpp"
#include "support/machine.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife::viewer {
namespace {

std::uint64_t timeline_budget(const UniverseOptions& options) {
  return std::min<std::uint64_t>(memory_budget(options.memory) / 8, 256 << 20);
}

/// A soup is made in full once, and not again for each thing that looks at it.
Moment stored(Moment moment, const UniverseOptions& options) {
  moment.pattern = stored_pattern(moment.pattern, memory_budget(options.memory));
  return moment;
}

Session::Clock::duration frame_time(int speed) {
  constexpr std::chrono::microseconds shortest{16'667};
  if (speed == doubling_speed) return 8 * shortest;
  return shortest * (1 << std::max(-speed, 0));
}

}  // namespace

Session::Session(const Moment& start, UniverseOptions options)
    : options_(std::move(options)), timeline_(stored(start, options_), timeline_budget(options_)) {
  if (options_.engine != "auto") prepare_universe();  // So that a wrong choice fails at once.
  show_present();
}

Status Session::status() const {
  Status status = status_;
  status.first_generation = timeline_.first_generation();
  status.can_undo = timeline_.can_undo();
  status.can_redo = timeline_.can_redo();
  return status;
}

void Session::play() {
  pause();
  status_.playing = true;
  next_frame_ = rate_since_;
}

void Session::pause() {
  stop();
  // A jump back is given up before it has run, and so ends at the generation it was to run from.
  if (status_.snapshot->moment.generation != timeline_.present().generation) show_present();
}

void Session::stop() {
  status_.playing = false;
  status_.failure.clear();
  target_.reset();
  rate_since_ = Clock::now();
  rate_from_ = timeline_.present().generation;
}

void Session::play_or_pause() {
  if (status_.playing || target_) return pause();
  play();
}

void Session::step() {
  go_to(target_.value_or(timeline_.present().generation) + status_.step);
  if (status_.speed == doubling_speed) status_.step *= 2;
}

void Session::step_back() {
  if (status_.speed == doubling_speed && status_.step > 1) status_.step /= 2;
  const BigInt earlier = target_.value_or(timeline_.present().generation) - status_.step;
  go_to(std::max(earlier, timeline_.first_generation()));
}

void Session::go_to(const BigInt& generation) {
  if (generation < timeline_.first_generation()) {
    throw Error("this pattern starts at generation " + with_commas(timeline_.first_generation()));
  }
  if (generation < timeline_.present().generation) {
    timeline_.rewind(generation);
    universe_.reset();
    // Showing a generation from which the target is run again would only flicker.
    if (generation == timeline_.present().generation) show_present();
  }
  stop();
  if (generation > timeline_.present().generation) target_ = generation;
}

void Session::reset() {
  go_to(BigInt(timeline_.first_generation()));
  set_speed(status_.speed);
}

void Session::set_speed(int speed) {
  const bool was_doubling = status_.speed == doubling_speed;
  status_.speed = std::clamp(speed, slowest_speed, doubling_speed);
  const bool doubles = status_.speed == doubling_speed;
  if (doubles && was_doubling && status_.playing) return;
  status_.step = doubles ? 1 : power_of_two(std::max(status_.speed, 0));
  next_frame_ = std::min(next_frame_, Clock::now() + frame_time(status_.speed));
}

void Session::change_speed(int change) { set_speed(status_.speed + change); }

void Session::set_overlay(bool shown) {
  if (shown == status_.overlay) return;
  status_.overlay = shown;
  universe_.reset();
  show_present();
}

void Session::load(const Moment& start) {
  timeline_.replace(stored(start, options_));
  status_.engine.clear();
  stop_for_change();
  set_speed(status_.speed);
}

BigInt Session::set_rule(const Rule& rule) {
  Moment moment = timeline_.present();
  if (rule.text() == moment.rule.text()) return 0;
  const BigInt before = moment.pattern.population();
  moment.pattern = cropped_to_grid(moment.pattern, rule.grid());
  moment.rule = rule;
  timeline_.edit(moment);
  show_change();
  return before - status_.snapshot->population;
}

void Session::draw(const BigInt& x, const BigInt& y, std::span<const Cell> cells, bool alive) {
  Moment moment = timeline_.present();
  const Pattern before = moment.pattern.empty() ? Pattern() : moment.pattern.translated(-x, -y);
  const Pattern after = with_cells(before, cells, alive);
  if (PatternAccess::tree(after).tree->level > max_tree_level) {
    throw Error("those cells are too far from the rest of the pattern");
  }
  moment.pattern = cropped_to_grid(after.translated(x, y), moment.rule.grid());
  // Cells are only added or only removed, so the count tells whether anything changed.
  if (moment.pattern.population() == before.population()) return;
  timeline_.edit(moment);
  show_change();
}

void Session::undo() {
  timeline_.undo();
  stop_for_change();
}

void Session::redo() {
  timeline_.redo();
  stop_for_change();
}

void Session::stop_for_change() {
  stop();
  status_.rate = 0;
  show_change();
}

void Session::show_change() {
  ++status_.changes;
  universe_.reset();
  show_present();
}

void Session::show_present() {
  const Moment& present = timeline_.present();
  if (status_.overlay) {
    try {
      prepare_universe();
    } catch (const Error& error) {
      status_.overlay = false;
      status_.failure = std::string("the activity overlay is off: ") + error.what();
    }
  }
  status_.snapshot = status_.overlay ? std::make_shared<const Snapshot>(present, *universe_)
                                     : std::make_shared<const Snapshot>(present);
}

void Session::prepare_universe() {
  if (universe_) return;
  UniverseOptions options = options_;
  options.regions = status_.overlay;
  if (status_.overlay) options.engine = "auto";
  const Moment& present = timeline_.present();
  universe_.emplace(present.pattern, present.rule, present.generation, options);
  status_.engine = universe_->engine();
}

std::optional<Session::Clock::time_point> Session::next_work() const {
  if (target_) return Clock::time_point{};
  return status_.playing ? std::optional(next_frame_) : std::nullopt;
}

void Session::work(const ProgressHook& hook) {
  const BigInt from = timeline_.present().generation;
  const BigInt target = target_.value_or(from + status_.step);
  next_frame_ = std::max(next_frame_ + frame_time(status_.speed), Clock::now());
  std::string failure;
  try {
    run(target - from, hook);
  } catch (const std::bad_alloc&) {
    failure = "out of memory";
  } catch (const std::exception& error) {
    failure = error.what();
  }
  if (!failure.empty()) {
    stop_for_change();
    status_.failure = failure;
  } else if (timeline_.present().generation == target) {
    if (!target_ && status_.speed == doubling_speed) status_.step *= 2;
    target_.reset();
    measure_rate();
  }
}

void Session::run(const BigInt& generations, const ProgressHook& hook) {
  prepare_universe();
  const auto keep_progress = [&] {
    Moment moment = timeline_.present();
    moment.pattern = universe_->pattern();
    moment.generation = universe_->generation();
    status_.engine = universe_->engine();
    timeline_.advance(moment);
  };
  try {
    universe_->advance(generations, hook);
  } catch (const Error&) {
    keep_progress();
    throw;
  }
  keep_progress();
  show_present();
}

void Session::measure_rate() {
  const double seconds = std::chrono::duration<double>(Clock::now() - rate_since_).count();
  if (status_.playing && seconds < 0.5) return;
  const BigInt& generation = timeline_.present().generation;
  status_.rate = ratio(generation - rate_from_, 1) / seconds;
  rate_since_ = Clock::now();
  rate_from_ = generation;
}

}  // namespace swarlife::viewer
