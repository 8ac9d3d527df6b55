#include "engine/auto/auto.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/auto/contest.hpp"
#include "engine/auto/cycle_finder.hpp"
#include "pattern/access.hpp"
#include "rule/topology.hpp"
#include "support/numbers.hpp"
#include "support/stopwatch.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

// Rough costs in seconds, which only decide what is worth measuring.
struct BlockCosts {
  double hand_over;
  double quick_step;
};
constexpr BlockCosts crowded_block{300e-9, 5e-9};
constexpr BlockCosts lone_block{1e-6, 15e-9};  // It has a tile or two to itself.
constexpr double byte_hand_over = 1.5e-9;
constexpr double dense_cell_step = 1e-11;

constexpr double longest_slice = 5;

std::string_view quicks_rival(const Grid& grid) {
  if (!is_bounded(grid)) return "hash";
  return is_finite(grid) ? "dense" : "";
}

struct FirstLook {
  bool is_sparse = false;
  bool is_repetitive = false;
};

/// Repetitive is large, and either stored with much sharing or as sparse as only machinery is.
FirstLook first_look_at(const Pattern& pattern, double blocks) {
  if (blocks < 4096 || PatternAccess::soup(pattern) != nullptr) return {};
  const bool is_sparse = pattern.population() < 24 * blocks;
  const bool shares_much = blocks * sizeof(Block) > 2 * storage_bytes(pattern);
  return {is_sparse, shares_much || (is_sparse && blocks > (1 << 17))};
}

class AutoEngine final : public Engine {
 public:
  AutoEngine(const EngineSettings& settings, EngineMaker make)
      : Engine(settings),
        grid_(settings.rule.grid()),
        area_(static_cast<double>(grid_.width) * static_cast<double>(grid_.height)),
        pair_(make, this->settings(), {"quick", quicks_rival(grid_)}) {}

  [[nodiscard]] std::string_view name() const override { return pair_.running().name(); }
  [[nodiscard]] std::uint64_t memory_in_use() const override { return pair_.memory_in_use(); }
  [[nodiscard]] std::vector<std::string_view> names_used() const override {
    return pair_.names_used().empty() ? Engine::names_used() : pair_.names_used();
  }

  void load(const Pattern& pattern, const BigInt& generation) override {
    blocks_ = expanded_blocks(pattern);
    const bool is_crowded = area_ < (1 << 16) || blocks_ * block_side * block_side > area_ / 16;
    const FirstLook look = is_bounded(grid_) ? FirstLook{} : first_look_at(pattern, blocks_);
    const bool prefer_rival = look.is_repetitive || (is_finite(grid_) && is_crowded);
    pair_.load(prefer_rival ? quicks_rival(grid_) : "quick", pattern, generation);
    population_ = name() == "quick" ? footprint().population.get_d() : 0;
    contest_ = {};
    const BlockCosts costs = name() == "hash" && look.is_sparse ? lone_block : crowded_block;
    block_hand_over_ = costs.hand_over;
    quick_block_cost_ = costs.quick_step / settings().threads;
    contest_.set_rival_cost(name() == "quick" ? 0 : blocks_ * quick_block_cost_);
    hash_step_.reset();
    cycles_ = {};
    skipped_ = 0;
    generation_ = generation;
  }

  void advance_to(const BigInt& target, const KeepGoing& keep_going) override {
    for (skip_cycles(target); generation_ < target; skip_cycles(target)) {
      try {
        if (!run_slice(target, keep_going)) return;
      } catch (const Error&) {
        catch_up();
        if (std::exchange(is_asking_, false)) throw;
        // The other engine may manage, unless it has failed at about this point too.
        const bool failed_before = failed_at_ && generation_ <= *failed_at_ + *failed_at_ / 8;
        failed_at_ = generation_;
        if (failed_before || pair_.rival_name().empty() || !change_back()) throw;
      }
    }
  }

  Pattern pattern() override { return charged(&Engine::pattern); }
  Pattern view() override { return charged(&Engine::view); }
  Footprint footprint() override { return charged(&Engine::footprint); }
  std::uint64_t hash() override { return charged(&Engine::hash); }
  std::vector<Region> regions(const Box& window) override {
    return pair_.running().regions(window);
  }

  void set_cells(std::span<const Cell> cells, bool alive) override {
    cycles_ = {};
    pair_.running().set_cells(cells, alive);
  }

 private:
  /// Reports between short steps can cost more than the steps, so they count against the engine.
  template <class Result>
  Result charged(Result (Engine::*question)()) {
    const Stopwatch watch;
    Result result = (pair_.running().*question)();
    if (slice_.generations > 0) slice_.seconds += watch.seconds();
    return result;
  }

  void catch_up() {
    generation_ = pair_.running().generation() + skipped_;
    pair_.note_progress();
  }

  void skip_cycles(const BigInt& target) {
    if (const std::optional<BigInt>& period = cycles_.period()) {
      const BigInt whole = (target - generation_) / *period * *period;
      skipped_ += whole;
      generation_ += whole;
    }
  }

  [[nodiscard]] double slice_seconds() const {
    if (settings().eager) return 0;
    return std::max(0.0004, contest_.seconds() / 16);
  }

  /// How long a step may take before quick would clearly have done better.
  [[nodiscard]] double hash_deadline(double generations) const {
    const double by_quick = generations * contest_.rival_cost();
    const double least = block_hand_over_ * blocks_;
    if (contest_.on_trial()) return std::max(least, by_quick + 1.2 * contest_.slack());
    // Before any measurement, quick's cost is that of a pattern in which nothing sleeps.
    return std::max(least, hash_step_ ? 2 * by_quick + 0.002 : by_quick / 2);
  }

  /// Runs for a short while, or for one step of the hash engine. Returns false if told to stop.
  bool run_slice(const BigInt& target, const KeepGoing& keep_going) {
    if (slice_.is_over || (slice_.generations > 0 && slice_.seconds >= slice_seconds())) {
      reconsider(ratio(target - generation_, 1));
    }
    Engine& engine = pair_.running();
    const BigInt start = engine.generation();
    BigInt end = target - skipped_;
    double deadline = slice_seconds() - slice_.seconds;
    if (name() == "hash") {
      if (hash_step_ && end - start > 2 * *hash_step_) end = start + *hash_step_;
      deadline = hash_deadline(ratio(end - start, 1));
    }
    const bool seeks_cycle = is_finite(grid_) && !cycles_.period() && end - start > 4096;
    if (seeks_cycle) end = CycleFinder::next_look(start);
    const Stopwatch watch;
    bool go_on = true;
    engine.advance_to(end, [&](double partial) {
      catch_up();
      is_asking_ = true;
      go_on = keep_going(partial);
      is_asking_ = false;
      // Where hash has split its step, the end of a part is a chance to think again.
      const bool is_between_steps = partial == 0 && engine.generation() > start;
      return go_on &&
             watch.seconds() < (is_between_steps ? std::min(deadline, longest_slice) : deadline);
    });
    catch_up();
    slice_.seconds += watch.seconds();
    slice_.generations += engine.generation() - start;
    slice_.is_over =
        go_on && (engine.generation() < end || (name() == "hash" && generation_ < target));
    if (seeks_cycle && engine.generation() == end) cycles_.look(engine);
    return go_on;
  }

  void reconsider(double left) {
    const Slice slice = std::exchange(slice_, {});
    // A pattern that grows during the trial would have slowed quick down too.
    if (name() == "hash" && contest_.on_trial() && slice.generations > 0) look_at_cells();
    contest_.record(slice.seconds, ratio(slice.generations, 1));
    if (pair_.rival_name().empty()) return;
    if (name() == "hash") lengthen_hash_step(slice.generations);
    if (pair_.rival_name() == "hash" && contest_.can_forgive() && has_settled()) contest_.forgive();
    if (settings().eager) {
      if (mix_bits(++eager_slices_) % 2 == 0) change_back();
    } else if (contest_.trial_is_lost()) {
      change_back();
    } else if (is_time_for_trial(left)) {
      try_rival(left);
    }
  }

  /// The further hash is ahead, the less there is to learn from a short step.
  void lengthen_hash_step(const BigInt& last) {
    const double lead = std::clamp(contest_.rival_cost() / contest_.cost(), 1.0, 1e300);
    const int doublings = last > 0 ? std::ilogb(lead) + 1 : 0;
    hash_step_ = power_of_two(std::max(bit_length(last) - 1, 3) + doublings);
  }

  [[nodiscard]] double hand_over_seconds() const {
    if (name() == "hash") return blocks_ * block_hand_over_;
    const double board = is_finite(grid_) ? area_ / 2 : 0;
    return (static_cast<double>(pair_.running().memory_in_use()) + board) * byte_hand_over;
  }

  [[nodiscard]] bool rival_may_win() const {
    if (pair_.rival_name() == "hash") return true;
    if (pair_.rival_name() == "dense")
      return area_ * dense_cell_step / settings().threads < 2 * contest_.cost();
    // Tiles take several times the memory of a dense board.
    return name() == "dense" ? pair_.memory_in_use() < settings().memory / 16
                             : contest_.rival_cost() < 4 * contest_.cost();
  }

  [[nodiscard]] bool is_time_for_trial(double left) const {
    return (name() == "hash" || pair_.generations_since_load() >= warm_up_generations) &&
           contest_.can_afford_trial(hand_over_seconds(), left) && rival_may_win();
  }

  /// The cells, with the estimate of quick's cost brought up to date from their number.
  Pattern look_at_cells() {
    Pattern cells = pair_.running().pattern();
    blocks_ = std::max(expanded_blocks(cells), 1.0);
    if (name() == "quick") quick_block_cost_ = contest_.cost() / blocks_;
    if (name() == "hash") contest_.set_rival_cost(quick_block_cost_ * blocks_);
    return cells;
  }

  /// While a soup burns out nothing in it repeats, and quick's pace says little about the future.
  bool is_dying_down() {
    const double population = pair_.running().footprint().population.get_d();
    const double before = std::exchange(population_, population);
    return population > 2000 && population < 0.95 * before;
  }

  /// Chaos seldom has the same population twice running. Ash and gliders mostly do, and are what
  /// hash is best at.
  bool has_settled() {
    const double population = pair_.running().footprint().population.get_d();
    return std::exchange(last_slice_population_, population) == population;
  }

  // Hash needs time to learn the pattern, so it takes over on trial. The others go at a steady pace
  // that a short run on a copy shows.
  void try_rival(double left) {
    if (name() == "quick" && is_dying_down()) return contest_.postpone_trial();
    const Stopwatch watch;
    const Pattern cells = look_at_cells();
    if (is_time_for_trial(left)) {
      if (pair_.rival_name() == "hash") {
        start_hash_trial(cells, left);
      } else {
        time_steady_rival(cells, left);
      }
    }
    contest_.record_overhead(watch.seconds());
  }

  void start_hash_trial(const Pattern& cells, double left) {
    const double known = ratio(pair_.generations_since_load(), 1);
    if (!pair_.hand_over(cells)) return contest_.postpone_trial();
    contest_.start_trial(left, true);
    const double affordable = contest_.slack() / contest_.rival_cost();
    // The pace so far says little about a growing pattern many times further on.
    const double foreseeable = std::max(3 * known, 512.0);
    hash_step_ = power_of_two(std::ilogb(std::clamp(affordable / 2, 8.0, foreseeable)));
  }

  void time_steady_rival(const Pattern& cells, double left) {
    constexpr double clear_lead = 0.7;
    const Stopwatch watch;
    const double cost = pair_.time_rival(cells, 0.0003);
    contest_.postpone_trial();
    if (std::isinf(cost)) return;
    contest_.set_rival_cost(cost);
    if (name() == "hash") {
      quick_block_cost_ = cost / blocks_;
      block_hand_over_ = std::min(watch.seconds() / blocks_, 3 * lone_block.hand_over);
    }
    if (cost > clear_lead * contest_.cost()) return;
    if (name() == "hash") return contest_.start_trial(left, false);
    if (pair_.hand_over(cells)) contest_.end_trial(true);
  }

  bool change_back() {
    const Stopwatch watch;
    const bool changed = pair_.hand_over(look_at_cells());
    contest_.end_trial(changed);
    contest_.record_overhead(watch.seconds());
    slice_ = {};
    return changed;
  }

  /// The work since the contest last heard of any, which may span several calls.
  struct Slice {
    double seconds = 0;
    BigInt generations;
    bool is_over = false;
  };

  Grid grid_;
  double area_;
  EnginePair pair_;
  Contest contest_;
  Slice slice_;
  double blocks_ = 0;      // When the cells were last looked at.
  double population_ = 0;  // When a trial was last considered.
  double last_slice_population_ = 0;
  double quick_block_cost_ = 0;  // Seconds for each of them and each generation.
  double block_hand_over_ = 0;
  std::optional<BigInt> hash_step_;  // None is the whole distance.
  std::optional<BigInt> failed_at_;
  bool is_asking_ = false;  // An exception now comes from the caller's hook, not from an engine.
  CycleFinder cycles_;
  BigInt skipped_;  // Whole periods by which the generation is ahead of the running engine's.
  std::uint64_t eager_slices_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_auto_engine(const EngineSettings& settings, EngineMaker make) {
  return std::make_unique<AutoEngine>(settings, make);
}

}  // namespace swarlife
