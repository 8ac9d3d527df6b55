#pragma once

// What a run's populations suggest. Nothing here proves anything; it only says what is worth
// trying.

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "swarlife/identify.hpp"

namespace swarlife::inline analysis {

/// The population now and then, from the start on.
class Samples {
 public:
  void add(std::int64_t time, std::int64_t population) { samples_.push_back({time, population}); }

  /// A time after which the latest populations have repeated, if they are evenly spaced and have.
  [[nodiscard]] std::optional<std::int64_t> repeat() const;

  /// Whether all but the first quarter of the run lies close to a rising line.
  [[nodiscard]] bool look_linear() const;

  /// How the population has risen, if it has in each of the last three doublings of time.
  [[nodiscard]] std::optional<Growth> growth() const;

  /// The last time at which the population was not as expected, or else 0.
  [[nodiscard]] std::int64_t last_unlike(
      const std::function<std::int64_t(std::int64_t)>& expected) const;

 private:
  struct Sample {
    std::int64_t time;
    std::int64_t population;
  };

  [[nodiscard]] double population_near(std::int64_t time) const;

  std::vector<Sample> samples_;
};

/// The population of each of the latest even times.
class Recent {
 public:
  static constexpr std::int64_t spacing = 2;

  /// It keeps at most `bytes`.
  explicit Recent(double bytes);

  void add(std::int64_t population);
  void clear() { values_.clear(); }

  /// Whether the latest have kept within the range of those just before them.
  [[nodiscard]] bool are_steady() const;

  /// Whether they are also unlike those of a pattern that is still chaotic.
  [[nodiscard]] bool look_settled() const;

  /// The population rose by `cells` in each of the last `turns` periods.
  struct Gain {
    double cells = 0;
    std::int64_t period = 0;
    double turns = 0;  ///< Little more than one is only a hint.
  };

  /// If it has grown so for at least the last quarter.
  [[nodiscard]] std::optional<Gain> gain() const;

 private:
  std::size_t most_values_;
  std::vector<std::int64_t> values_;
};

}  // namespace swarlife::inline analysis
