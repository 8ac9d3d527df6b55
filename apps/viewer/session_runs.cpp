// How a session runs its steps and jumps.

#include <algorithm>
#include <new>

#include "support/numbers.hpp"
#include "swarlife/error.hpp"
#include "viewer/session.hpp"

namespace swarlife::viewer {

Session::Clock::duration Session::frame_time() const {
  constexpr std::chrono::microseconds shortest{16'667};
  if (status_.speed == doubling_speed) return 8 * shortest;
  return shortest * (1 << std::max(-status_.speed, 0));
}

std::optional<Session::Clock::time_point> Session::next_work() const {
  if (status_.target) return Clock::time_point{};
  return status_.playing ? std::optional(next_frame_) : std::nullopt;
}

void Session::work(const ProgressHook& hook) {
  const BigInt target = status_.target.value_or(reached().generation + status_.step);
  next_frame_ = std::max(next_frame_ + frame_time(), Clock::now());
  std::string failure;
  try {
    run(target, hook);
  } catch (const std::bad_alloc&) {
    failure = "out of memory";
  } catch (const std::exception& error) {
    failure = error.what();
  }
  if (!failure.empty()) {
    stop_for_change();
    status_.failure = failure;
  } else if (reached().generation == target) {
    if (status_.playing && status_.speed == doubling_speed) status_.step *= 2;
    status_.target.reset();
    measure_rate();
  }
}

void Session::run(const BigInt& target, const ProgressHook& hook) {
  Universe& universe = prepare_universe();
  Moment moment = reached();
  const auto record = std::make_shared<PopulationRecord>(*moment.record);
  const auto keep_progress = [&] {
    moment.pattern = universe.pattern();
    moment.generation = universe.generation();
    record->add(moment.generation, moment.pattern.population());
    moment.record = record;
    status_.engine = universe.engine();
    if (way_back_) {
      way_back_ = moment;
    } else {
      timeline_.advance(moment);
    }
  };
  // The run is taken in parts, and each reports only its own share.
  const BigInt start = universe.generation();
  bool is_leaping = false;
  const auto whole_hook = [&](Progress progress) {
    const double done = ratio(progress.generation - start, target - start);
    progress.fraction = is_leaping ? std::max(done, progress.fraction) : done;
    return !hook || hook(progress);
  };
  try {
    if (count_towards(target, universe, *record, whole_hook) &&
        sample_towards(target, universe, *record, whole_hook)) {
      is_leaping = true;
      universe.advance(target - universe.generation(), whole_hook);
    }
  } catch (const Error&) {
    keep_progress();
    throw;
  }
  keep_progress();
  if (way_back_ && moment.generation == target) arrive_back();
  if (!way_back_) show_present();
}

/// Takes single generations and counts their cells, for as long as that costs too little to
/// notice. The last generation is left to the caller. Returns false if the hook stopped it.
bool Session::count_towards(const BigInt& target, Universe& universe, PopulationRecord& record,
                            const ProgressHook& hook) const {
  // Work is reckoned in cells: a generation takes as long as this many, even without any.
  constexpr int least_work = 400;
  const BigInt generations = target - universe.generation();
  BigInt work_left = status_.playing ? 1 << 18 : 1 << 24;
  // A jump is counted as far as the work goes, unless that is too short a way to be seen.
  constexpr int least_share = 100;
  const BigInt work = generations * (record.samples().back().population + least_work);
  if (work > work_left * (status_.playing ? 1 : least_share)) return true;
  // Between cells that lie far apart, a single generation may cost as much as a leap.
  const Box box = reached().pattern.bounding_box().value_or(Box{});
  if (bit_length(box.width + box.height) > 20) return true;
  for (std::int64_t done = 1; done < generations && work_left > 0; ++done) {
    if (!universe.advance(1, hook)) return false;
    const BigInt population = universe.population();
    record.add(universe.generation(), population);
    work_left -= population + least_work;
    if (!hook({universe.generation(), 0, universe.engine()})) return false;
  }
  return true;
}

/// Counts the cells at even intervals on the way of a jump, for as long as that is quick. The
/// intervals are powers of two, which suit HashLife. Returns false if the hook stopped it.
bool Session::sample_towards(const BigInt& target, Universe& universe, PopulationRecord& record,
                             const ProgressHook& hook) const {
  constexpr int bits_of_samples = 7;
  constexpr int longest_bits = 256;
  const int bits = bit_length(target - universe.generation());
  if (status_.playing || bits > longest_bits) return true;
  const BigInt interval = power_of_two(std::max(bits - bits_of_samples, 0));
  const Clock::time_point end = Clock::now() + std::chrono::milliseconds(250);
  while (universe.generation() + interval < target && Clock::now() < end) {
    if (!universe.advance(interval, hook)) return false;
    record.add(universe.generation(), universe.population());
  }
  return true;
}

void Session::measure_rate() {
  const double seconds = std::chrono::duration<double>(Clock::now() - rate_since_).count();
  if (!status_.playing || seconds < 0.5) return;
  const BigInt& generation = timeline_.present().generation;
  status_.rate = ratio(generation - rate_from_, 1) / seconds;
  rate_since_ = Clock::now();
  rate_from_ = generation;
}

}  // namespace swarlife::viewer
