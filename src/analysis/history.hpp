#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "swarlife/bigint.hpp"

namespace swarlife::inline analysis {

/// The population rose by `cells` in every `period` generations.
struct Growth {
  std::int64_t cells = 0;
  std::int64_t period = 0;
};

/// The population of each generation of a run, counted from 0.
class PopulationHistory {
 public:
  void add(const BigInt& population);

  [[nodiscard]] std::uint64_t at(std::int64_t time) const { return values_[time]; }
  [[nodiscard]] std::uint64_t bytes() const { return values_.capacity() * sizeof(values_[0]); }

  /// Whether the latest populations have kept within the range of those just before them.
  [[nodiscard]] bool is_steady() const;

  /// Whether they are also unlike those of a pattern that is still chaotic.
  [[nodiscard]] bool looks_settled() const;

  /// The earliest time from which the populations before `end` are all as `expected` gives them.
  [[nodiscard]] std::int64_t first_time_as(
      std::int64_t end, const std::function<std::uint64_t(std::int64_t)>& expected) const;

  /// The linear growth of the second half of the run, if it grew so.
  [[nodiscard]] std::optional<Growth> growth() const;

 private:
  std::vector<std::uint64_t> values_;  // Modulo a 61-bit prime.
};

}  // namespace swarlife::inline analysis
