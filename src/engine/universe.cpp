#include "swarlife/universe.hpp"

#include <algorithm>
#include <chrono>
#include <new>

#include <fmt/core.h>

#include "engine/marks/marks.hpp"
#include "engine/registry.hpp"
#include "pattern/access.hpp"
#include "pattern/layers.hpp"
#include "rule/topology.hpp"
#include "support/numbers.hpp"
#include "support/stop.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

void load_engine(Engine& engine, const Pattern& pattern, const BigInt& generation) {
  if (generation < 0) throw Error("a generation cannot be negative");
  const Rule& rule = engine.settings().rule;
  if (!is_bounded(rule.grid()) && LayerAccess::stack(pattern) == nullptr) {
    return engine.load(pattern, generation);
  }
  engine.load(cropped_to_grid(pattern.under(rule), rule.grid()), generation);
}

}  // namespace

PreparedRule::PreparedRule(const Rule& rule, const UniverseOptions& options)
    : engine_(options.engine),
      settings_(std::make_shared<const EngineSettings>(settings_for(rule, options))) {}

PreparedRule PreparedRule::with_rule(const Rule& rule) const {
  if (rule.text() == settings_->rule.text() && rule == settings_->rule) return *this;
  auto settings = std::make_shared<EngineSettings>(*settings_);
  settings->rule = rule;
  settings->kernels = std::make_shared<KernelCache>();
  PreparedRule other = *this;
  other.settings_ = std::move(settings);
  return other;
}

const Rule& PreparedRule::rule() const { return settings_->rule; }

UniverseOptions PreparedRule::options() const {
  return {engine_,
          settings_->threads,
          settings_->memory,
          settings_->instruction_set,
          settings_->regions,
          settings_->follow_marks};
}

Universe::Universe(const Pattern& pattern, const Rule& rule, const BigInt& generation,
                   const UniverseOptions& options)
    : Universe(pattern, PreparedRule(rule, options), generation) {}

Universe::Universe(const Pattern& pattern, const PreparedRule& rule, const BigInt& generation)
    : engine_((rule.rule().has_marks() ? make_marks_engine : make_engine)(rule.engine_,
                                                                          rule.settings())) {
  load_engine(*engine_, pattern, generation);
}

Universe::Universe(Universe&& other) noexcept = default;
Universe& Universe::operator=(Universe&& other) noexcept = default;
Universe::~Universe() = default;

void Universe::load(const Pattern& pattern, const BigInt& generation) {
  // An engine may keep its cells until the new ones are in, and both might not fit.
  constexpr std::uint64_t many_bytes = 1 << 20;
  try {
    if (engine_->memory_in_use() <= many_bytes || is_finite(rule().grid())) {
      return load_engine(*engine_, pattern, generation);
    }
    const BigInt kept = generation;  // NOLINT(performance-*): it may be the engine's own.
    engine_->load({}, 0);
    load_engine(*engine_, pattern, kept);
  } catch (...) {
    const UnderStopScope none(nullptr);
    engine_->load({}, 0);
    throw;
  }
}

bool Universe::advance(const BigInt& generations, const ProgressHook& hook) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds hook_interval{20};
  if (generations < 0) throw Error("cannot advance by a negative number of generations");
  if (generations == 0) return true;
  const BigInt start = generation();
  const BigInt target = start + generations;
  Clock::time_point next_call = hook ? Clock::now() + hook_interval : Clock::time_point{};
  double fraction = 0;
  // The engine is asked to stop, and not thrown out of a hand-over.
  StopScope* const scope = current_stop_scope();
  const auto keep_going = [&](double partial_generations) {
    if (scope != nullptr && scope->is_stopped()) return false;
    if (!hook || Clock::now() < next_call) return true;
    // A step that is given up and tried again must not move the bar back.
    fraction = std::clamp(
        ratio(generation() - start, generations) + partial_generations * ratio(1, generations),
        fraction, 1.0);
    const bool go_on = hook({generation(), fraction, engine(), engine_->memory_in_use()});
    next_call = Clock::now() + hook_interval;
    return go_on;
  };
  try {
    const UnderStopScope none(nullptr);
    engine_->advance_to(target, std::cref(keep_going));
  } catch (const MemoryError& error) {
    throw MemoryError("out of memory at generation " + generation().get_str() + ": " +
                      error.what());
  }
  if (generation() == target) return true;
  stop_point();
  return false;
}

void Universe::set_cells(std::span<const Cell> cells, bool alive) {
  if (rule().states() > 2) return set_states(cells, alive ? 1 : 0);
  const Grid& grid = rule().grid();
  const Cell corner = corner_of(grid);
  const auto within = [](std::int64_t value, std::int64_t first, std::int64_t side) {
    return side == 0 || (value >= first && value < first + side);
  };
  std::vector<Cell> inside;
  for (const Cell cell : cells) {
    if (within(cell.x, corner.x, grid.width) && within(cell.y, corner.y, grid.height)) {
      inside.push_back(cell);
    }
  }
  const UnderStopScope none(nullptr);
  engine_->set_cells(inside, alive);
}

void Universe::set_states(std::span<const Cell> cells, int state) {
  if (state < 0 || state >= rule().states()) {
    throw Error(fmt::format("{} has no state {}", rule().text(), state));
  }
  if (rule().states() == 2) return set_cells(cells, state == 1);
  const Pattern before = pattern();
  const BigInt now = generation();
  try {
    load(before.painted(Pattern::from_cells(cells), state), now);
  } catch (...) {
    const UnderStopScope none(nullptr);
    load(before, now);
    throw;
  }
}

const Rule& Universe::rule() const { return engine_->settings().rule; }
const BigInt& Universe::generation() const { return engine_->generation(); }
Pattern Universe::pattern() const { return engine_->pattern(); }
BigInt Universe::population() const { return engine_->footprint().population; }
std::optional<Box> Universe::bounding_box() const { return engine_->footprint().bounding_box; }
std::uint64_t Universe::hash() const { return engine_->hash(); }
std::vector<Region> Universe::regions(const Box& window) const { return engine_->regions(window); }
std::string_view Universe::engine() const { return engine_->name(); }
std::vector<std::string_view> Universe::engines_used() const { return engine_->names_used(); }

}  // namespace swarlife
