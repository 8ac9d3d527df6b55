#include "engine/marks/marks.hpp"

#include <algorithm>
#include <mutex>
#include <string>
#include <utility>

#include "engine/forwarding_engine.hpp"
#include "engine/lasting_pattern.hpp"
#include "engine/registry.hpp"
#include "pattern/layers.hpp"
#include "rule/marks.hpp"
#include "support/stop.hpp"

namespace swarlife {
namespace {

bool can_run(std::string_view name, const Rule& rule) {
  return std::ranges::any_of(engine_entries(), [&](const EngineEntry& entry) {
    return entry.name == name && entry.domain.holds(rule);
  });
}

std::unique_ptr<Engine> engine_for_states(std::string_view name, const EngineSettings& settings) {
  return make_engine(can_run(name, settings.rule) ? name : "auto", settings);
}

Pattern with_all_states_alive(const Pattern& marked) { return stacked(layers_of(marked)); }

/// Runs again with all states, as far as it is asked to. Patterns share it, on any thread, and it
/// outlives the universe if they do.
class Replay {
 public:
  Replay(std::string name, EngineSettings settings, Pattern start, BigInt generation)
      : name_(std::move(name)),
        settings_(std::move(settings)),
        start_(std::move(start)),
        first_generation_(std::move(generation)) {}

  [[nodiscard]] const Pattern& start() const { return start_; }
  [[nodiscard]] const BigInt& first_generation() const { return first_generation_; }

  Layers layers_at(const BigInt& generation) {
    const std::scoped_lock lock(mutex_);
    if (!engine_ || engine_->generation() > generation) {
      engine_ = nullptr;
      std::unique_ptr<Engine> fresh = engine_for_states(name_, settings_);
      fresh->load(with_all_states_alive(start_), first_generation_);
      engine_ = std::move(fresh);
    }
    {
      StopScope* const scope = current_stop_scope();
      const UnderStopScope none(nullptr);
      engine_->advance_to(generation,
                          [&](double) { return scope == nullptr || !scope->is_stopped(); });
    }
    stop_point();
    return layers_of(lasting_pattern(*engine_));
  }

 private:
  std::string name_;
  EngineSettings settings_;
  Pattern start_;
  BigInt first_generation_;
  std::mutex mutex_;
  std::unique_ptr<Engine> engine_;
};

class MarksEngine final : public ForwardingEngine {
 public:
  MarksEngine(std::string_view name, const EngineSettings& settings)
      : ForwardingEngine(settings), name_(name) {
    if (can_run(name, settings.rule.base()) ? settings.follow_marks
                                            : can_run(name, settings.rule)) {
      all_states_ = engine_for_states(name, settings);
    } else {
      EngineSettings plain = settings;
      plain.rule = settings.rule.base();
      live_cells_ = make_engine(name, plain);
    }
    running_ = live_cells_ ? live_cells_.get() : all_states_.get();
  }

  void load(const Pattern& pattern, const BigInt& generation) override {
    replay_ = nullptr;
    if (live_cells_ && pattern.in_state(wall_state).empty()) {
      all_states_ = nullptr;
      running_ = live_cells_.get();
      running_->load(pattern.live(), generation);
      replay_ = std::make_shared<Replay>(name_, settings(), pattern, generation);
    } else {
      if (!all_states_) all_states_ = engine_for_states(name_, settings());
      running_ = all_states_.get();
      running_->load(with_all_states_alive(pattern), generation);
    }
    generation_ = generation;
  }

  Pattern pattern() override { return with_marks(&Engine::pattern); }
  Pattern view() override { return with_marks(&Engine::view); }

  Footprint footprint() override { return replay_ ? running_->footprint() : Engine::footprint(); }
  std::uint64_t hash() override { return replay_ ? running_->hash() : Engine::hash(); }

 private:
  [[nodiscard]] Engine& inner() const override { return *running_; }

  Pattern with_marks(Pattern (Engine::*cells)()) {
    if (!replay_) return stacked(layers_of((running_->*cells)()), true);
    if (generation_ == replay_->first_generation()) return replay_->start();
    return LayerAccess::attach(
        (running_->*cells)(),
        [replay = replay_, generation = generation_] { return replay->layers_at(generation); },
        true);
  }

  std::string name_;
  std::unique_ptr<Engine> live_cells_;  // Null if it would never be used.
  std::unique_ptr<Engine> all_states_;
  Engine* running_;
  std::shared_ptr<Replay> replay_;  // While only the live cells run.
};

}  // namespace

std::unique_ptr<Engine> make_marks_engine(std::string_view name, const EngineSettings& settings) {
  return std::make_unique<MarksEngine>(name, settings);
}

}  // namespace swarlife
