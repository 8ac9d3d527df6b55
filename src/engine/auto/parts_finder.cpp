#include "engine/auto/parts_finder.hpp"

#include <algorithm>
#include <cmath>
#include <new>

#include "pattern/access.hpp"
#include "support/stopwatch.hpp"
#include "swarlife/error.hpp"
#include "swarlife/stop.hpp"

namespace swarlife {
namespace {

/// The shares of the run so far that may go to a proof and to a count. None takes more than
/// `share_of_rest` of the time to go.
constexpr double first_proof_share = 0.08;
constexpr double later_proof_share = 0.03;
constexpr double count_share = 0.02;
constexpr double share_of_rest = 0.1;

/// Early in a run the first proof may take this much more, as long as it is within `early_share`.
constexpr double early_proof_seconds = 0.008;
constexpr double early_share = 0.6;

/// Ships and puffers show in the pattern's size after the first of these spans of generations, and
/// a slow puffer in its population after the second.
constexpr int span_to_see_motion = 512;
constexpr int span_to_see_growth = 1 << 14;
constexpr int size_of_sparks = 32;

/// Most periods divide this. A watch is a multiple of it.
constexpr std::int64_t shortest_watch = 240;

/// A proof takes about this long for each block and each generation of its watch. Half of that is
/// left for running the parts alone.
constexpr double block_watch_seconds = 40e-9;
constexpr double state_block_watch_seconds = 1e-6;
constexpr double least_watch_seconds = 2e-6;
constexpr double proof_bytes_per_block = 8192;

double seconds_per_watched_generation(const Pattern& cells, const Rule& rule) {
  const bool is_quick = rule.family() == Rule::Family::two_state;
  return least_watch_seconds +
         expanded_blocks(cells) * (is_quick ? block_watch_seconds : state_block_watch_seconds);
}

}  // namespace

bool PartsFinder::is_steady(const BigInt& generation, const Footprint& footprint) {
  const Box box = footprint.bounding_box.value_or(Box{});
  const Count now{generation, footprint.population.get_d(), (box.width + box.height).get_d()};
  // The phases of a few oscillators differ by more than a share of their cells.
  const double flicker = now.population / 16 + 4 * std::sqrt(now.population);
  if (!steady_since_ || std::abs(now.population - steady_since_->population) > flicker) {
    steady_since_ = now;
  }
  const bool keeps_size = std::abs(now.size - steady_since_->size) <= size_of_sparks;
  const BigInt span = generation - steady_since_->generation;
  return span >= (keeps_size ? span_to_see_motion : span_to_see_growth);
}

void PartsFinder::look(Engine& engine, double seconds, double seconds_to_go,
                       const std::function<bool()>& goes_on) {
  due_ = 2 * seconds;
  const EngineSettings& settings = engine.settings();
  if (engine.memory_in_use() > settings.memory / 2) return;
  try {
    const Stopwatch watch;
    const bool is_first_count = !steady_since_;
    const Footprint footprint = engine.footprint();
    const double population = footprint.population.get_d();
    due_ = std::max(is_first_count ? 1.2 * seconds : due_, watch.seconds() / count_share);
    if (!is_steady(engine.generation(), footprint)) return;
    const double share = proofs_tried_ == 0 ? first_proof_share : later_proof_share;
    const double extra = proofs_tried_ == 0 ? early_proof_seconds : 0;
    const double allowed =
        std::min({share * seconds + extra, early_share * seconds, share_of_rest * seconds_to_go});
    // No proof is quicker than a few copies of the cells, and no block has over 256 of them.
    if (population / 256 * block_watch_seconds * shortest_watch > allowed) return;
    const Pattern cells = engine.view();
    const double least = shortest_watch * seconds_per_watched_generation(cells, settings.rule);
    if (least > allowed) {
      due_ = std::max({1.2 * seconds, (least - extra) / share, least / early_share});
    } else if (expanded_blocks(cells) * proof_bytes_per_block <
               static_cast<double>(settings.memory) / 4) {
      try_proof(cells, engine.generation(), settings, allowed, goes_on);
    }
  } catch (const Error&) {
    return;  // The probe could not hold the cells, and the run goes on without it.
  } catch (const std::bad_alloc&) {
    return;
  } catch (const Stopped&) {
    return;  // If it was the caller who stopped it, the engine hears of it next.
  }
}

void PartsFinder::try_proof(const Pattern& cells, const BigInt& generation,
                            const EngineSettings& settings, double allowed,
                            const std::function<bool()>& goes_on) {
  ++proofs_tried_;
  const double affordable = allowed / seconds_per_watched_generation(cells, settings.rule);
  const std::int64_t watched =
      shortest_watch * std::max<std::int64_t>(std::llround(affordable) / shortest_watch, 1);
  EngineSettings probe = settings;
  probe.memory = settings.memory / 8;
  const Stopwatch watch;
  double limit = 2 * allowed;
  double known = 0;
  const auto has_time = [&] { return watch.seconds() < limit && goes_on(); };
  const StopScope scope(has_time);
  // A proof that is getting somewhere is worth finishing.
  parts_ = Parts::prove(cells, generation, probe, watched, [&](double share_known) {
    if (share_known > known) limit = watch.seconds() + allowed / 2;
    known = share_known;
    return has_time();
  });
  last_proof_seconds_ = watch.seconds();
}

}  // namespace swarlife
