#include "engine/auto/parts_finder.hpp"

#include <algorithm>
#include <cmath>
#include <new>
#include <utility>

#include "pattern/access.hpp"
#include "support/stopwatch.hpp"
#include "swarlife/error.hpp"
#include "swarlife/stop.hpp"

namespace swarlife {
namespace {

/// The shares of the run so far that may go to a proof and to a count. None takes more than
/// `share_of_rest` of the time to go, unless there is no other engine to hope for.
constexpr double first_proof_share = 0.08;
constexpr double later_proof_share = 0.03;
constexpr double count_share = 0.02;
constexpr double share_of_rest = 0.1;
constexpr double only_hopes_share_of_rest = 0.3;

/// A run that would take a lifetime at its pace can end only by a proof, or by what `hash` has yet
/// to learn. Once that has had a start, the two get like shares. That ends after some time, since a
/// computer may be given such a target and be meant to run for hours.
constexpr double hopeless_seconds = 2e9;
constexpr double hopeless_generations = 1e15;
constexpr double hopeless_proof_share = 0.3;
constexpr double start_for_hash = 0.05;
constexpr double end_of_like_shares = 30;

/// Where many cells were seen to come back, mostly only a longer watch is lacking. So a few tries
/// get far more.
constexpr double promising_share_known = 0.25;
constexpr double promising_proof_share = 1;
constexpr int most_promising_tries = 3;

/// A pattern of which no part was seen to come back is most likely one machine. `hash` finds the
/// period of that as soon as a proof would, so the next try waits until the run is many times
/// longer.
constexpr double no_sign_of_parts = 0.01;
constexpr double wait_after_no_sign = 8;

/// Early in a run the first proof may take this much more, as long as it is within `early_share`.
/// If that cuts it short, the next is the first again. Where there is only one engine, it may take
/// a later proof's share of the time to go as well.
constexpr double early_proof_seconds = 0.008;
constexpr double early_share = 0.6;

/// With a greater share of the occupied cells to run, setting the parts aside would gain little.
constexpr double greatest_rest = 0.25;

/// Ships and puffers show in the pattern's size after the first of these spans of generations, and
/// a slow puffer in its population after the second. That wait is only for runs that `hash` may
/// soon end.
constexpr int span_to_see_motion = 512;
constexpr int span_to_see_growth = 1 << 14;
constexpr double longest_wait_for_growth = 0.1;
constexpr int size_of_sparks = 32;

/// Most periods divide the usual watch. A longer one is a multiple of it, and a shorter a divisor.
constexpr std::int64_t usual_watch = 240;

/// A proof takes about this long for each block and each generation of its watch. Half of that is
/// left for running the parts alone.
constexpr double block_watch_seconds = 40e-9;
constexpr double state_block_watch_seconds = 1e-6;
constexpr double least_watch_seconds = 2e-6;
constexpr double proof_bytes_per_block = 8192;
constexpr double most_cells_in_usual_block = 48;

/// Without a watch it takes these shares of the time and of the memory.
constexpr double time_without_watch = 0.4;
constexpr double memory_without_watch = 0.125;

double seconds_per_watched_generation(double blocks, const Rule& rule) {
  const bool is_quick = rule.family() == Rule::Family::two_state;
  return least_watch_seconds +
         blocks * (is_quick ? block_watch_seconds : state_block_watch_seconds);
}

}  // namespace

bool PartsFinder::is_steady(const BigInt& generation, const Footprint& footprint,
                            const Progress& run) {
  const Box box = footprint.bounding_box.value_or(Box{});
  const Count now{generation, footprint.population.get_d(), (box.width + box.height).get_d()};
  // The phases of a few oscillators differ by more than a share of their cells.
  const double flicker = now.population / 16 + 4 * std::sqrt(now.population);
  // Many oscillators that are in step swing further, but between the same bounds.
  const bool is_between = least_population_ < now.population && now.population < most_population_;
  least_population_ = std::min(least_population_, now.population);
  most_population_ = std::max(most_population_, now.population);
  if (!steady_since_ ||
      (!is_between && std::abs(now.population - steady_since_->population) > flicker)) {
    steady_since_ = now;
  }
  const bool keeps_size = std::abs(now.size - steady_since_->size) <= size_of_sparks;
  const BigInt span = generation - steady_since_->generation;
  const bool can_wait = run.seconds < longest_wait_for_growth && !run.has_one_engine;
  return span >= (keeps_size || !can_wait ? span_to_see_motion : span_to_see_growth);
}

void PartsFinder::look(Engine& engine, const Progress& run, const std::function<bool()>& goes_on) {
  const double seconds = run.seconds;
  due_ = 2 * seconds;
  most_left_ = run.is_on_steady_engine ? greatest_rest : 0;
  if (engine.memory_in_use() > engine.settings().memory / 2) return;
  try {
    const Stopwatch watch;
    const bool is_first_count = !steady_since_;
    const Footprint footprint = engine.footprint();
    due_ = std::max(is_first_count ? 1.2 * seconds : due_, watch.seconds() / count_share);
    const bool is_hopeless = run.generations_left > hopeless_generations &&
                             run.seconds_to_go() > hopeless_seconds && seconds > start_for_hash;
    // In the middle of one long step there is no second generation to count.
    const bool is_unseen = !is_first_count && steady_since_->generation == engine.generation();
    if (!is_steady(engine.generation(), footprint, run) && !(is_hopeless && is_unseen)) return;
    try_proofs(engine, footprint.population.get_d(), run, is_hopeless, goes_on);
  } catch (const Error&) {
    return;  // The probe could not hold the cells, and the run goes on without it.
  } catch (const std::bad_alloc&) {
    return;
  } catch (const Stopped&) {
    return;  // The engine hears of it next.
  }
}

void PartsFinder::try_proofs(Engine& engine, double population, const Progress& run,
                             bool is_hopeless, const std::function<bool()>& goes_on) {
  const double seconds = run.seconds;
  const double seconds_to_go = run.seconds_to_go();
  const double usual_share = has_tried_ ? later_proof_share : first_proof_share;
  const bool is_favoured = is_hopeless && seconds < end_of_like_shares;
  const double share = is_favoured ? hopeless_proof_share : usual_share;
  const double of_rest = std::min(later_proof_share * seconds_to_go, end_of_like_shares);
  const double first_extra = early_proof_seconds + (run.has_one_engine ? of_rest : 0);
  const double extra = has_tried_ ? std::exchange(owed_seconds_, 0) : first_extra;
  const double most =
      (run.has_one_engine ? only_hopes_share_of_rest : share_of_rest) * seconds_to_go;
  const double allowed = std::min({share * seconds + extra, early_share * seconds, most});
  // Counting the blocks may take a copy, which is spared where the cells are plainly too many.
  if (population / most_cells_in_usual_block * block_watch_seconds * usual_watch > allowed) return;
  const EngineSettings& settings = engine.settings();
  const Pattern cells = engine.view();
  const double blocks = expanded_blocks(cells);
  const double least = usual_watch * seconds_per_watched_generation(blocks, settings.rule);
  const double crowding =
      blocks * proof_bytes_per_block / (static_cast<double>(settings.memory) / 4);
  const bool is_promising = is_favoured && share_known_ > promising_share_known &&
                            promising_tries_++ < most_promising_tries;
  if (is_hopeless && !is_promising && time_without_watch * least < allowed &&
      memory_without_watch * crowding < 1) {
    try_proof(cells, engine, 0, allowed * 2 / 3, goes_on);
  }
  if (least > allowed && !is_hopeless) {
    due_ = std::max({1.2 * seconds, (least - extra) / share, least / early_share});
  }
  if (parts_ || least > allowed || crowding >= 1) return;
  const Stopwatch watch;
  try_proof(cells, engine, has_tried_ ? INT64_MAX : usual_watch,
            is_promising ? promising_proof_share * seconds : allowed, goes_on);
  const double fair_try = run.has_one_engine ? first_extra : first_extra / 4;
  has_tried_ = has_tried_ || watch.seconds() < allowed || allowed >= fair_try;
  if (has_tried_ && !run.is_on_steady_engine && !is_hopeless && share_known_ < no_sign_of_parts) {
    due_ = wait_after_no_sign * seconds;
  }
}

void PartsFinder::try_proof(const Pattern& cells, const Engine& engine, std::int64_t longest_watch,
                            double allowed, const std::function<bool()>& goes_on) {
  EngineSettings probe = engine.settings();
  probe.memory /= 8;
  const Stopwatch watch;
  double limit = 1.5 * allowed;
  double known = 0;
  const auto has_time = [&] { return watch.seconds() < limit && goes_on(); };
  const auto watches_on = [&](std::int64_t watched) {
    if (watched >= longest_watch) return false;
    if (watched < usual_watch) {
      return watched == 0 || usual_watch % watched != 0 || watch.seconds() < allowed;
    }
    const double longer = static_cast<double>(watched + usual_watch) / static_cast<double>(watched);
    return watched % usual_watch != 0 || longer * watch.seconds() < allowed;
  };
  // A proof that is getting somewhere is worth finishing.
  const auto patience = [&](double share_known) {
    if (share_known > known) limit = std::max(limit, watch.seconds() + allowed / 2);
    share_known_ = known = share_known;
    if (has_time()) return true;
    limit += allowed / 4;  // To record the parts that are known.
    return false;
  };
  try {
    const StopScope scope(has_time);
    parts_ = Parts::prove(cells, engine.generation(), probe, watches_on, patience, most_left_);
  } catch (const Stopped&) {
    return;
  }
  last_proof_seconds_ = watch.seconds();
}

}  // namespace swarlife
