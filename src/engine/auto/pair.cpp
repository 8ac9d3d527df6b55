#include "engine/auto/pair.hpp"

#include <algorithm>

#include "swarlife/error.hpp"

namespace swarlife {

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
  running_ = index;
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
    if (!engines_[from]) load_into(from, pattern, generation);
    return false;
  }
}

void EnginePair::note_progress() {
  if (memory_in_use() > settings_.memory / 2) engines_[1 - running_].reset();
  if (std::find(used_.begin(), used_.end(), names_[running_]) == used_.end()) {
    used_.push_back(names_[running_]);
  }
}

}  // namespace swarlife
