#include "analysis/identify.hpp"

#include <algorithm>
#include <chrono>

#include "analysis/anchor.hpp"
#include "analysis/forecast.hpp"
#include "analysis/stepping.hpp"
#include "engine/engine.hpp"
#include "rule/topology.hpp"
#include "support/machine.hpp"
#include "support/numbers.hpp"

namespace swarlife::inline analysis {
namespace {

using Kind = Identity::Kind;
using Clock = std::chrono::steady_clock;

/// Steps one generation at a time and looks for two proofs: that the whole pattern has returned to
/// an earlier generation, or that it has fallen into periodic parts that never meet again.
class Search {
 public:
  Search(const Document& document, const IdentifyOptions& options)
      : options_(options),
        first_generation_(document.generation),
        budget_(memory_budget(options.universe.memory)),
        universe_(universe_for_steps_of(1, document, options.universe)),
        population_(universe_.population()),
        start_(universe_),
        old_(start_),
        recent_(start_) {
    history_.add(population_);
  }

  Identity run() {
    if (population_ == 0) return {Kind::empty, first_generation_};
    while (time_ < options_.limit && quiet_until_ < options_.limit) {
      if (time_ == next_checkpoint_) {
        if (time_ >= options_.growth_limit && history_.growth()) break;
        checkpoint();
      }
      if (!step()) break;
      if (population_ == 0) return {Kind::dies, universe_.generation()};
      if (std::optional<Identity> identity = check_whole()) return *identity;
      if (std::optional<Identity> identity = check_parts()) return *identity;
    }
    Identity identity{Kind::unresolved, universe_.generation(), population_};
    identity.growth = history_.growth();
    if (quiet_until_ > time_) identity.quiet_until = first_generation_ + quiet_until_;
    return identity;
  }

 private:
  /// A try at splitting the pattern into parts.
  struct Attempt {
    PartTracker tracker;
    Box origin;        ///< The tracker counts cells from this corner.
    std::int64_t end;  ///< The time to give up.
    std::int64_t next_restart = 2;
    std::int64_t next_check = 0;
  };

  bool step() {
    const auto keep_going = [&](Progress progress) {
      const double seconds = std::chrono::duration<double>(Clock::now() - started_).count();
      const double time_used = options_.seconds ? seconds / *options_.seconds : 0;
      progress.fraction = std::max(ratio(time_, options_.limit), std::min(time_used, 1.0));
      return time_used < 1 && (!options_.hook || options_.hook(progress));
    };
    if (Clock::now() >= next_progress_) {
      require_memory("the population history", static_cast<double>(history_.bytes()), budget_);
      if (!keep_going({universe_.generation(), 0, universe_.engine(), history_.bytes()})) {
        return false;
      }
      next_progress_ = Clock::now() + std::chrono::milliseconds(20);
    }
    if (!universe_.advance(1, std::cref(keep_going))) return false;
    ++time_;
    population_ = universe_.population();
    history_.add(population_);
    return true;
  }

  /// Checkpoints thin out with time, and crowd again towards the limit so that little is missed.
  void checkpoint() {
    next_checkpoint_ +=
        std::max<std::int64_t>(8, std::min(time_ / 4, (options_.limit - time_) / 2));
    if (time_ > 0) recent_ = Anchor(universe_);
    if (time_ > 2 * old_time_) {
      old_ = recent_;
      old_time_ = time_;
    }
    if (!attempt_ && time_ >= quiet_until_ && history_.is_steady()) start_attempt();
  }

  void start_attempt() {
    constexpr int most_cells = 2'000'000;
    constexpr int widest_bits = 48;  // Leaves the forecast's doubles exact to a fraction of a cell.
    const Box box = universe_.bounding_box().value_or(Box{});
    if (is_bounded(universe_.rule().grid()) || population_ > most_cells ||
        bit_length(box.width + box.height) > widest_bits) {
      return;
    }
    // Tracking a generation costs some 30 times more than running it. So it gets a like share of
    // the run, and more only while that is cheap.
    const std::int64_t cells = population_.get_si();
    const std::int64_t share =
        history_.looks_settled() ? std::clamp(500'000 / cells, time_ / 32, time_ / 4) : time_ / 64;
    const std::int64_t length = share + std::min(time_, 20'000 / cells);
    if (length < 4) return;
    attempt_ = {PartTracker(cells_from(box), alternates(universe_.rule())), box, time_ + length};
  }

  [[nodiscard]] std::vector<Cell> cells_from(const Box& origin) const {
    return universe_.pattern().translated(-origin.x, -origin.y).cells();
  }

  [[nodiscard]] Identity repeating(const Motion& motion) const {
    const bool is_still = motion.period == 1;
    const Kind at_rest = is_still ? Kind::still_life : Kind::oscillator;
    return {motion.moves() ? Kind::spaceship : at_rest, first_generation_,
            start_.pattern().population(), motion};
  }

  [[nodiscard]] Identity settling(std::int64_t time, const Motion& motion) const {
    // The history keeps residues, but two generations of one cycle differ by far less.
    const auto change = static_cast<std::int64_t>(history_.at(time) - history_.at(time_));
    return {Kind::settles, first_generation_ + time, population_ + change, motion};
  }

  [[nodiscard]] std::optional<Identity> check_whole() const {
    if (const auto motion = start_.match(universe_, population_)) return repeating(*motion);
    std::optional<Motion> motion = old_.match(universe_, population_);
    if (!motion) motion = recent_.match(universe_, population_);
    if (!motion) return std::nullopt;
    const std::int64_t period = motion->period.get_si();
    const auto one_period_later = [&](std::int64_t time) { return history_.at(time + period); };
    return settling(history_.first_time_as(time_ - period, one_period_later), *motion);
  }

  std::optional<Identity> check_parts() {
    if (!attempt_) return std::nullopt;
    Attempt& attempt = *attempt_;
    PartTracker& tracker = attempt.tracker;
    tracker.observe(cells_from(attempt.origin));
    const std::int64_t age = tracker.age();
    if (tracker.all_periodic() && age >= attempt.next_check) {
      const std::vector<Fleet> fleets = fleets_of(tracker.parts());
      const std::optional<Meeting> meeting = next_meeting(fleets, age);
      if (!meeting) return conclude(fleets, attempt);
      const auto wait = static_cast<std::int64_t>(std::min(meeting->generation, 0x1p62));
      attempt.next_check = std::max(wait, age + age / 4);
      if (time_ - age + wait > attempt.end) {
        if (!meeting->side_by_side) quiet_until_ = time_ - age + wait;
        attempt.end = time_;
      }
    } else if (!tracker.all_periodic() && age >= attempt.next_restart) {
      tracker.restart();
      attempt.next_restart = 2 * age;
      attempt.next_check = 0;
    }
    if (time_ >= attempt.end) attempt_.reset();
    return std::nullopt;
  }

  [[nodiscard]] Identity conclude(const std::vector<Fleet>& fleets, const Attempt& attempt) const {
    const std::int64_t first = time_ - attempt.tracker.age();
    const Forecast forecast(fleets, universe_.rule(), first_generation_ + first);
    const std::int64_t settled = history_.first_time_as(
        first, [&](std::int64_t time) { return forecast.population_at(time - first); });
    const std::optional<Motion> motion = forecast.common_motion();
    if (motion && settled == 0 &&
        forecast.pattern_at(-first).translated(attempt.origin.x, attempt.origin.y) ==
            start_.pattern()) {
      return repeating(*motion);
    }
    Identity identity = settling(settled, motion.value_or(Motion{forecast.common_period()}));
    for (const Fleet& fleet : fleets) {
      if (!motion && fleet.move != Cell{}) identity.escaping += std::ssize(fleet.parts);
    }
    return identity;
  }

  const IdentifyOptions& options_;
  const BigInt& first_generation_;
  std::uint64_t budget_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point next_progress_;
  Universe universe_;
  BigInt population_;
  PopulationHistory history_;
  std::int64_t time_ = 0;  // Generations since the start, as are the other times.
  std::int64_t next_checkpoint_ = 0;
  std::int64_t quiet_until_ = 0;
  std::int64_t old_time_ = 0;
  Anchor start_;
  Anchor old_;  // Renewed at doubling times, so that any period is found (Brent).
  Anchor recent_;
  std::optional<Attempt> attempt_;
};

}  // namespace

Identity identify(const Document& document, const IdentifyOptions& options) {
  return Search(document, options).run();
}

}  // namespace swarlife::inline analysis
