#include "engine/auto/pair.hpp"

#include <algorithm>
#include <cmath>

#include "support/stopwatch.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// Keeps the cells when an engine gave them up and neither can take them, so they can be saved.
class Stranded final : public Engine {
 public:
  Stranded(const EngineSettings& settings, std::string_view name, std::string reason)
      : Engine(settings), name_(name), reason_(std::move(reason)) {}

  [[nodiscard]] std::string_view name() const override { return name_; }
  [[nodiscard]] std::uint64_t memory_in_use() const override { return 0; }
  Pattern pattern() override { return pattern_; }

  void load(const Pattern& pattern, const BigInt& generation) override {
    pattern_ = pattern;
    generation_ = generation;
  }

  void advance_to(const BigInt& /*target*/, const KeepGoing& /*keep_going*/) override {
    throw MemoryError(reason_);
  }

 private:
  std::string_view name_;
  std::string reason_;
  Pattern pattern_;
};

}  // namespace

std::uint64_t EnginePair::memory_in_use() const {
  std::uint64_t bytes = 0;
  for (const auto& engine : engines_) bytes += engine ? engine->memory_in_use() : 0;
  return bytes;
}

void EnginePair::load_into(std::size_t index, const Pattern& pattern, const BigInt& generation) {
  std::unique_ptr<Engine> engine = std::move(engines_[index]);
  if (!engine) engine = make_(names_[index], settings_);
  engine->load(pattern, generation);
  engines_[index] = std::move(engine);
  stranded_.reset();
  running_ = index;
  loaded_at_ = generation;
}

void EnginePair::load(std::string_view preferred, const Pattern& pattern,
                      const BigInt& generation) {
  const std::size_t first = preferred == names_[1] ? 1 : 0;
  try {
    load_into(first, pattern, generation);
  } catch (const Error&) {
    if (names_[1 - first].empty()) throw;
    load_into(1 - first, pattern, generation);
  }
}

// The engine left behind is kept while it is small, for its circuit, its threads and its results.
bool EnginePair::hand_over(const Pattern& pattern) {
  const std::size_t from = running_;
  const BigInt generation = running().generation();
  if (running().memory_in_use() > settings_.memory / 8) engines_[from].reset();
  try {
    load_into(1 - from, pattern, generation);
    return true;
  } catch (const Error&) {
    if (engines_[from]) return false;
  }
  try {
    load_into(from, pattern, generation);
  } catch (const Error& error) {
    stranded_ = std::make_unique<Stranded>(settings_, names_[from], error.what());
    stranded_->load(pattern, generation);
  }
  return false;
}

double EnginePair::time_rival(const Pattern& pattern, double seconds) {
  EngineSettings settings = settings_;
  settings.memory -= std::min(settings.memory, running().memory_in_use());
  engines_[1 - running_].reset();
  try {
    const std::unique_ptr<Engine> rival = make_(rival_name(), settings);
    rival->load(pattern, running().generation());
    const auto time_a_generation = [&](int most_generations, double most_seconds) {
      const BigInt start = rival->generation();
      const Stopwatch watch;
      rival->advance_to(start + most_generations,
                        [&](double) { return watch.seconds() < most_seconds; });
      return watch.seconds() / BigInt(rival->generation() - start).get_d();
    };
    constexpr double longest_warm_up = 0.2;  // A request to stop has to wait for it.
    time_a_generation(warm_up_generations, longest_warm_up);
    return time_a_generation(1 << 30, seconds);
  } catch (const Error&) {
    return HUGE_VAL;
  }
}

void EnginePair::note_progress() {
  if (memory_in_use() > settings_.memory / 2) engines_[1 - running_].reset();
  if (std::find(used_.begin(), used_.end(), names_[running_]) == used_.end()) {
    used_.push_back(names_[running_]);
  }
}

}  // namespace swarlife
