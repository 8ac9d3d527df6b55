#include "viewer/session.hpp"

#include <algorithm>

#include "os/machine.hpp"
#include "support/budget.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"
#include "swarlife/storage.hpp"

namespace swarlife::viewer {

Session::Session(const Moment& start, UniverseOptions options)
    : options_(std::move(options)), timeline_(starting(start), keeping_budget()) {
  options_.follow_marks = true;
  if (options_.engine != "auto") prepare_universe();  // So that a wrong choice fails at once.
  show_present();
}

std::uint64_t Session::keeping_budget() const {
  return std::min<std::uint64_t>(memory_budget(options_.memory) / 8, 256 << 20);
}

/// A soup is made in full once, and not again for each thing that looks at it.
Moment Session::starting(Moment moment) const {
  const std::uint64_t budget = memory_budget(options_.memory);
  // States are drawn from a byte for each cell.
  const double copies = moment.rule.states() > 2 ? 64 : 8;
  require_memory("to be viewed, the pattern", copies * storage_bytes(moment.pattern), budget);
  moment.pattern = as_tree(moment.pattern);
  moment.record = nullptr;
  return counted(moment);
}

Status Session::status() const {
  Status status = status_;
  status.selection = timeline_.selection();
  status.first_generation = timeline_.first_generation();
  status.can_undo = !pasted_.empty() || timeline_.can_undo();
  status.can_redo = pasted_.empty() ? timeline_.can_redo() : !pasted_undone_.empty();
  return status;
}

void Session::play() {
  pause();
  status_.playing = true;
  next_frame_ = rate_since_;
}

void Session::pause() {
  give_up_way_back();
  status_.playing = false;
  status_.failure.clear();
  status_.target.reset();
  status_.rate = 0;
  rate_since_ = Clock::now();
  rate_from_ = timeline_.present().generation;
}

void Session::give_up_way_back() {
  if (!way_back_) return;
  way_back_.reset();
  universe_.reset();
  status_.target.reset();
}

void Session::play_or_pause() {
  if (status_.playing || status_.target) return pause();
  play();
}

void Session::step() {
  go_by(status_.step);
  if (status_.speed == doubling_speed) status_.step *= 2;
}

void Session::step_back() {
  if (status_.speed == doubling_speed && status_.step > 1) status_.step /= 2;
  go_by(-status_.step);
}

void Session::go_by(const BigInt& generations) {
  const BigInt& present = timeline_.present().generation;
  const bool goes_on = status_.target && (*status_.target > present) == (generations > 0);
  const BigInt from = goes_on ? *status_.target : present;
  go_to(std::max<BigInt>(from + generations, timeline_.first_generation()));
}

void Session::go_to(const BigInt& generation) {
  if (generation < timeline_.first_generation()) {
    throw Error("this pattern starts at generation " + with_commas(timeline_.first_generation()));
  }
  pause();
  if (generation == timeline_.present().generation) return;
  status_.target = generation;
  if (generation > timeline_.present().generation) return;
  if (const std::optional<BigInt> passed = timeline_.change_after(generation)) {
    notices_.push_back("This goes back past your change in generation " + with_commas(*passed) +
                       ". Undo brings it back.");
  }
  way_back_ = timeline_.kept_before(generation);
  universe_.reset();
  if (way_back_->generation != generation) return;
  arrive_back();
  show_present();
}

void Session::arrive_back() {
  const Moment moment = reached();
  if (timeline_.change_after(moment.generation)) ++status_.changes;
  timeline_.rewind(moment.generation);
  timeline_.advance(moment);
  way_back_.reset();
  status_.target.reset();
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
  next_frame_ = std::min(next_frame_, Clock::now() + frame_time());
}

void Session::change_speed(int change) { set_speed(status_.speed + change); }

void Session::set_overlay(bool shown) {
  if (shown == status_.overlay) return;
  status_.overlay = shown;
  status_.failure.clear();
  universe_.reset();
  show_present();
}

void Session::load(const Moment& start) {
  timeline_.replace(starting(start));
  discard_floating();
  status_.engine.clear();
  if (start.is_edited) ++status_.edits;
  stop_for_change();
  set_speed(status_.speed);
}

void Session::undo() {
  if (!pasted_.empty()) {
    pasted_undone_.push_back(pasted_.back());
    pasted_.pop_back();
    return show_floating();
  }
  if (timeline_.can_undo()) ++status_.edits;
  timeline_.undo();
  stop_for_change();
}

void Session::redo() {
  if (!pasted_.empty()) {
    if (pasted_undone_.empty()) return;
    pasted_.push_back(pasted_undone_.back());
    pasted_undone_.pop_back();
    return show_floating();
  }
  if (timeline_.can_redo()) ++status_.edits;
  timeline_.redo();
  stop_for_change();
}

void Session::stop_for_change() {
  pause();
  show_change();
}

void Session::show_change() {
  give_up_way_back();
  status_.failure.clear();
  ++status_.changes;
  universe_.reset();
  show_present();
}

void Session::show_present() {
  if (status_.overlay) {
    try {
      status_.snapshot = snapshot_with_regions();
      return;
    } catch (const Error& error) {
      status_.overlay = false;
      status_.failure = std::string("the activity overlay is off: ") + error.what();
    }
  }
  status_.snapshot = std::make_shared<const Snapshot>(timeline_.present());
}

std::shared_ptr<const Snapshot> Session::snapshot_with_regions() {
  // An engine takes all new cells for active until it has seen them repeat.
  constexpr int generations_to_rest = 4;
  const Moment& present = timeline_.present();
  if (present.rule.family() != Rule::Family::two_state) {
    throw Error("it is for rules of two states and the nearest neighbours");
  }
  const Universe& universe = prepare_universe();
  if (!way_back_ && present.generation >= universe_start_ + generations_to_rest) {
    return std::make_shared<const Snapshot>(present, universe);
  }
  Universe ahead = universe_at(present);
  ahead.advance(generations_to_rest);
  return std::make_shared<const Snapshot>(present, ahead);
}

const Moment& Session::reached() const { return way_back_ ? *way_back_ : timeline_.present(); }

Universe Session::universe_at(const Moment& moment) const {
  UniverseOptions options = options_;
  options.memory = memory_budget(options_.memory) / 2;  // The rest is for copies of the cells.
  options.regions = status_.overlay;
  if (status_.overlay) options.engine = "auto";
  return Universe(moment.pattern, moment.rule, moment.generation, options);
}

Universe& Session::prepare_universe() {
  if (universe_) return *universe_;
  universe_ = universe_at(reached());
  universe_start_ = reached().generation;
  status_.engine = universe_->engine();
  return *universe_;
}

}  // namespace swarlife::viewer
