// A run goes in rounds, each about a quarter as long as the run so far. A chaotic pattern is left
// to the engine, and only its population is sampled. Anything else is followed generation by
// generation. Either way the populations only suggest when to try one of three proofs: that the
// whole has returned to an earlier generation, that it has fallen into objects that never meet, or
// that it is a gun or a puffer.

#include "analysis/inquiry.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "analysis/anchor.hpp"
#include "analysis/emitter.hpp"
#include "analysis/ending.hpp"
#include "analysis/irregular.hpp"
#include "engine/cycle_finder.hpp"
#include "support/numbers.hpp"

namespace swarlife::inline analysis {
namespace {

using Kind = Identity::Kind;

/// Up to here a pattern is taken for a seed, and beyond for something built.
constexpr std::int64_t most_seed_cells = 200;

/// A first try at objects: enough for nearly all natural ash, and cheap where it fails.
constexpr std::int64_t brief_window = 4;
constexpr std::int64_t brief_patience = 32;

/// A second try, before a very long one: enough for a rule's own slow ships.
constexpr std::int64_t middling_window = 256;
constexpr std::int64_t very_long_window = 4 * middling_window;

/// No objects are sought before this. By then most ships that are aimed at each other have met.
constexpr std::int64_t first_try = 60;

/// From here on, steady growth is left unless the user set a limit.
constexpr std::int64_t growth_limit = 10'000;

/// Growth at this power of time is left sooner, once it has so many cells and has swollen so often.
constexpr double least_explosive_growth = 1.75;
constexpr int cells_of_explosion = 100'000;
constexpr int explosion_swells = 64;

/// An emitter is watched for this many periods before a proof is given up.
constexpr std::int64_t periods_to_prove = 64;

/// Output that never repeats still comes at a steady rate at most. This power allows for noise.
constexpr double fastest_irregular_growth = 1.25;

/// Fewer equal gains than this are often chance.
constexpr double steady_turns = 3;

/// A round must repay what starting it costs: a kept generation, and for a close one two anchors.
constexpr std::int64_t shortest_close_round = 8;
constexpr std::int64_t shortest_loose_round = 96;

/// From here on every pattern is followed closely, as few seeds are still chaotic.
constexpr std::int64_t latest_close_look = 1 << 16;

/// A soup soon falls below this share of its cells, where a machine keeps them. A seed that grows
/// beyond that multiple is no oscillator.
constexpr double machine_keeps = 0.7;
constexpr int oscillator_swells = 3;

/// The population of most ash repeats after 12 generations, and of nearly all after 120. Each of
/// these strides is used up to the age beside it, so that looking costs a like share of the run.
struct Stride {
  std::int64_t generations;
  std::int64_t until;
};
constexpr std::array<Stride, 3> loose_strides{{{12, 240}, {60, 1920}, {120, INT64_MAX}}};

/// The window doubles after each failed try at objects, up to this many times.
constexpr int most_doublings = 8;

/// Following every cell costs some 30 times more than running them. So it gets that share of the
/// run, or half as much while the pattern looks chaotic, and beyond that only what is cheap: these
/// many cells in all generations, some tens of milliseconds and under one.
constexpr std::int64_t following_to_running = 32;
constexpr std::int64_t cheap_when_settled = 2'000'000;
constexpr std::int64_t cheap_at_any_time = 20'000;

class Inquiry {
 public:
  Inquiry(RuleTools& tools, const Pattern& start, int parity, Watch& watch,
          const FateOptions& limits)
      : tools_(tools),
        watch_(watch),
        limits_(limits),
        run_(tools.main_universe(start, parity), start, watch, tools.history_bytes()),
        recent_(tools.history_bytes()),
        first_population_(run_.population()),
        first_box_(run_.box()),
        has_objects_(tools.has_objects() && !is_bounded(tools.rule().grid())) {
    run_.sample();
  }

  Identity run() {
    if (run_.population() == 0) {
      return {.kind = Kind::empty,
              .proven = true,
              .apgcode = "xs0_0",
              .lifespan = 0,
              .objects = ObjectCounts{}};
    }
    try {
      while (!found_ && time() < limits_.generations && quiet_until_ < limits_.generations &&
             !has_seen_enough() && !has_too_many_cells()) {
        round();
        if (!found_ && time() >= next_irregular_try_) try_irregular_emitter();
      }
      if (!found_ && time() >= limits_.generations && !gain_is_steady())
        try_objects_thoroughly(time());
    } catch (const Stopped&) {
      return best_guess();
    }
    return found_ ? *std::move(found_) : best_guess();
  }

 private:
  [[nodiscard]] std::int64_t time() const { return run_.time(); }

  /// These grow with the run, so that rounds and tries cost a steady share of it.
  [[nodiscard]] std::int64_t usual_round() const { return time() / 4; }
  [[nodiscard]] std::int64_t wait_for_emitter() const { return time() / 2; }

  /// False if that ends the run.
  bool advance(std::int64_t generations) {
    run_.advance(generations);
    reached_ = time();
    reached_population_ = run_.population();
    if (run_.population() == 0) conclude([&] { return ending_in_death(run_); });
    return !found_ && !has_too_many_cells();
  }

  [[nodiscard]] bool has_too_many_cells() const {
    return limits_.most_cells && reached_population_ > *limits_.most_cells;
  }

  template <typename WorkOut>
  void conclude(WorkOut work_out) {
    watch_.lift_time_limit();
    found_ = work_out();
  }

  void round() {
    if (time() > 0) run_.keep();
    if (quiet_until_ > time()) {
      recent_.clear();
      if (advance(quiet_until_ - time())) run_.sample();
      return;
    }
    const std::int64_t left = limits_.generations - time();
    if (emitter_ && !is_too_large_) {
      // Only time is lacking for a proof: the output must get well away.
      recent_.clear();
      if (!advance(std::min(left, wait_for_emitter()))) return;
      run_.sample();
      try_emitter(emitter_->evidence == Emitter::Evidence::front_recurs ? gain_->period
                                                                        : emitter_->cycle.period);
    } else if (deserves_close_look()) {
      // Rounds crowd again towards the limit, so that little is missed.
      follow_closely(
          std::min(left, std::max(shortest_close_round, std::min(usual_round(), left / 2))));
    } else {
      recent_.clear();
      gain_.reset();
      follow_loosely(
          std::min(std::max(shortest_loose_round, usual_round()), last_resort() - time()));
    }
  }

  /// Every period up to the limit has a multiple in the limit's second half.
  [[nodiscard]] std::int64_t last_resort() const {
    return std::min(limits_.generations / 2, latest_close_look);
  }

  bool deserves_close_look() {
    constexpr std::int64_t life_of_most_seeds = 1024;
    if (!has_objects_ || time() >= last_resort() || gain_ || run_.samples().look_linear())
      return true;
    if (first_population_ <= most_seed_cells && time() < life_of_most_seeds) return false;
    // A machine keeps its population where a soup thins out, and an oscillator keeps its size.
    const BigInt& population = run_.population();
    const Box box = run_.box();
    const bool is_spreading = box.width + box.height > widest_;
    if (is_spreading) widest_ = box.width + box.height;
    const bool is_machine = population.get_d() >= machine_keeps * first_population_.get_d() &&
                            (first_population_ > most_seed_cells ||
                             population <= oscillator_swells * first_population_);
    return is_machine || !is_spreading;
  }

  void follow_loosely(std::int64_t generations) {
    const std::int64_t end = time() + generations;
    while (time() < end && quiet_until_ <= time()) {
      const std::int64_t stride =
          std::ranges::upper_bound(loose_strides, time(), {}, &Stride::until)->generations;
      if (!advance(std::min(stride - time() % stride, last_resort() - time()))) return;
      run_.sample();
      const std::optional<std::int64_t> repeat = run_.samples().repeat();
      if (!repeat) failures_ = 0;
      if (!repeat || time() < next_try_) continue;
      const std::int64_t window =
          failures_ == 0 ? brief_window : std::min(*repeat << (failures_ - 1), usual_round());
      if (try_objects(window, std::max(window, brief_patience))) return;
      failures_ = std::min(failures_ + 1, most_doublings);
      next_try_ = time() + 2 * window;
    }
  }

  void follow_closely(std::int64_t generations) {
    if (!start_) {
      const std::int64_t now = time();
      run_.go_to(0);
      start_.emplace(run_.universe());
      run_.go_to(now);
    }
    const Universe& universe = run_.universe();
    const Anchor latest = time() == 0 ? *start_ : Anchor(universe);
    cycle_finder_.pass(time(), [&] { return latest; });
    for (const std::int64_t end = time() + generations; time() < end;) {
      // Odd generations cost an engine more, and matter only for a period near the limit.
      const bool skips = time() % 2 == 0 && time() + 2 <= limits_.generations / 2;
      if (!advance(skips ? 2 : 1)) return;
      watch_.note_time(time());
      if (time() % Recent::spacing == 0) recent_.add(residue_of(run_.population()));
      const auto matches = [&](const Anchor& anchor) {
        return anchor.match(universe, run_.population()).has_value();
      };
      if (matches(*start_) || matches(*cycle_finder_.landmark()) || matches(latest)) {
        return conclude([&] { return ending_in_cycle(tools_, run_, limits_.with_cells); });
      }
    }
    run_.sample();
    gain_ = recent_.gain();
    if (!has_objects_) return;
    if (gain_ && limits_.seeks_cores && time() >= next_emitter_try_) try_emitter(gain_->period);
    if (!gain_ && recent_.are_steady()) try_objects_thoroughly(usual_round());
  }

  /// True if the objects were found, whether or not they meet.
  bool try_objects(std::int64_t window, std::int64_t patience) {
    if (!run_.fits_in_rows(tools_.spare_bytes())) return false;
    const std::optional<Forecast> forecast =
        forecast_of(tools_.separator(), run_.rows(), run_.parity(), window,
                    std::min(patience, limits_.generations));
    if (!forecast) return false;
    const Spell meetings = forecast->meetings({0, no_contact});
    if (meetings.empty()) {
      conclude([&] { return ending_in_objects(tools_, run_, *forecast, limits_.with_cells); });
    } else {
      next_try_ = time() + std::min(meetings.first, latest_generation) + brief_patience;
      // A slow gun or rake is quiet again and again, and shows its period only if it is followed.
      const bool may_be_slow_core =
          limits_.seeks_cores && ++quiet_spells_ > 1 && meetings.first < time();
      if (!may_be_slow_core) quiet_until_ = next_try_ - brief_patience;
    }
    return true;
  }

  /// With a window of up to `most` generations.
  void try_objects_thoroughly(std::int64_t most) {
    if (!has_objects_ || run_.population() > INT32_MAX) return;
    const std::int64_t cells = run_.population().get_si();
    const std::int64_t share = recent_.look_settled()
                                   ? std::clamp(cheap_when_settled / cells,
                                                std::min(most, time() / following_to_running), most)
                                   : time() / (2 * following_to_running);
    const std::int64_t window = share + std::min(time(), cheap_at_any_time / cells);
    if (window < brief_window || try_objects(brief_window, std::min(window, brief_patience)))
      return;
    if (window > very_long_window && try_objects(middling_window, middling_window)) return;
    if (window > brief_window) try_objects(window, window);
  }

  /// `period` is a hint. The latest look counts, since what seemed a gun may yet be hit.
  void try_emitter(std::int64_t period) {
    // Finding the islands among so many takes about a second.
    constexpr std::int64_t most_cells_in_window = 10'000'000;
    constexpr std::int64_t shortest_window = 32;
    constexpr std::int64_t longer_window = 128;
    // The side universe and the scene need as much again as the objects do.
    if (!run_.fits_in_rows(tools_.spare_bytes() / 2) ||
        run_.population() > 2 * most_cells_in_window / shortest_window) {
      is_too_large_ = true;
      return;
    }
    // Few emit anything with a period over 32, but a Cordership's is 96.
    const std::int64_t longest = most_cells_in_window / run_.population().get_si();
    const Pattern pattern = run_.universe().pattern();
    std::optional<Emitter> best;
    for (const std::int64_t window : {shortest_window, longer_window}) {
      if (window < least_window_ || (window > longest && window > shortest_window)) continue;
      Run side(tools_.side_universe(pattern, run_.parity()), pattern, watch_,
               tools_.history_bytes());
      std::optional<Emitter> emitter =
          find_emitter(side, tools_.separator(), {period, time(), window});
      if (emitter && (!best || emitter->evidence > best->evidence || emitter->emits))
        best = emitter;
      if (!best || !best->emits) continue;
      least_window_ = window;
      break;
    }
    if (!best) least_window_ = 0;
    emitter_ = std::move(best);
    next_emitter_try_ = time() + wait_for_emitter();
    if (!emitter_) return;
    emitter_->time += time();
    if (emitter_->evidence == Emitter::Evidence::proven) found_ = best_guess();
  }

  void try_irregular_emitter() {
    next_irregular_try_ = time() + wait_for_emitter();
    irregular_.reset();
    const std::optional<Growth> growth = run_.samples().growth();
    if (!has_objects_ || !limits_.seeks_cores || emitter_ || gain_is_steady() || !growth ||
        growth->exponent > fastest_irregular_growth ||
        !run_.fits_in_rows(tools_.spare_bytes() / 2)) {
      return;
    }
    irregular_ = find_irregular_emitter(tools_, watch_, run_.rows(), run_.parity(),
                                        to_cell_box(first_box_).value_or(CellBox{}));
  }

  [[nodiscard]] bool gain_is_steady() const { return gain_ && gain_->turns >= steady_turns; }

  /// The front of a breeder may well recur as that of a puffer does.
  [[nodiscard]] bool breeds() const {
    if (emitter_ && emitter_->emits) return false;
    const std::optional<Growth> growth = run_.samples().growth();
    return growth && growth->order == Growth::Order::quadratic;
  }

  [[nodiscard]] bool has_exploded() const {
    if (is_bounded(tools_.rule().grid()) || (emitter_ && emitter_->emits) ||
        reached_population_ <= cells_of_explosion ||
        reached_population_ <= explosion_swells * first_population_) {
      return false;
    }
    const std::optional<Growth> growth = run_.samples().growth();
    return growth && growth->exponent > least_explosive_growth;
  }

  [[nodiscard]] bool has_seen_enough() const {
    if (!limits_.leaves_steady_growth) return false;
    if (has_exploded()) return true;
    if (time() < growth_limit) return false;
    if (breeds() || (irregular_ && !emitter_ && time() >= last_resort())) return true;
    if (!emitter_ && !gain_is_steady()) return false;
    const std::int64_t period = emitter_ ? emitter_->cycle.period : gain_->period;
    return is_too_large_ || time() >= std::max(periods_to_prove * period, 2 * growth_limit);
  }

  [[nodiscard]] Identity best_guess() const {
    if (emitter_ && gain_ && !breeds()) {
      const Cycle& cycle = emitter_->cycle;
      return {.kind = cycle.moves() ? Kind::puffer : Kind::gun,
              .proven = emitter_->evidence == Emitter::Evidence::proven,
              .generation = emitter_->time,
              .population = emitter_->population,
              .motion = {cycle.period, cycle.move.x, cycle.move.y},
              .emits = emitter_->emits};
    }
    Identity identity{.generation = reached_,
                      .population = reached_ == 0 ? first_population_ : reached_population_};
    if (quiet_until_ > reached_) {
      identity.quiet_until = quiet_until_;
    } else if (gain_is_steady() && !breeds()) {
      identity.growth = {Growth::Order::linear, 1,
                         gain_->cells / static_cast<double>(gain_->period)};
    } else if (is_small(identity.population)) {
      identity.growth = run_.samples().growth();
      // A replicator has such a front too, but its population falls back again and again.
      if (irregular_ && identity.growth) {
        identity.kind = irregular_->moves() ? Kind::puffer : Kind::gun;
        identity.is_irregular = true;
        identity.motion = {irregular_->period, irregular_->move.x, irregular_->move.y};
      }
    }
    return identity;
  }

  RuleTools& tools_;
  Watch& watch_;
  FateOptions limits_;
  Run run_;
  Recent recent_;
  BigInt first_population_;
  Box first_box_;
  bool has_objects_;  // Whether objects and emitters are sought.
  std::optional<Identity> found_;

  std::int64_t reached_ = 0;  // The run may since have gone back.
  BigInt reached_population_;
  BigInt widest_;

  std::optional<Anchor> start_;
  CycleFinder<Anchor> cycle_finder_;

  std::int64_t quiet_until_ = 0;
  int quiet_spells_ = 0;
  std::int64_t next_try_ = first_try;
  int failures_ = 0;

  std::optional<Recent::Gain> gain_;
  std::optional<Emitter> emitter_;
  std::int64_t next_emitter_try_ = 0;
  std::int64_t least_window_ = 0;
  bool is_too_large_ = false;

  std::optional<Cycle> irregular_;
  std::int64_t next_irregular_try_ = growth_limit;
};

}  // namespace

Identity inquire(RuleTools& tools, const Pattern& start, int parity, Watch& watch,
                 const FateOptions& limits) {
  return Inquiry(tools, start, parity, watch, limits).run();
}

}  // namespace swarlife::inline analysis
