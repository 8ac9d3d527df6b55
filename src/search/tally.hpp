#pragma once

// One thread's counts, by small numbers rather than by codes.

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/separator.hpp"
#include "swarlife/search.hpp"

namespace swarlife {

using KindId = std::uint32_t;

class SoupTally {
 public:
  /// The number stays the same for as long as the tally lasts.
  KindId kind_of(const Shape& shape);
  KindId kind_of(const std::string& code);

  /// Counts what one soup left. Soups may come in any order.
  void add(std::span<const KindId> objects, std::uint64_t soup) {
    for (const KindId object : objects) {
      Kind& kind = kinds_[object];
      if (++kind.count == 1) seen_.push_back(object);
      if (soup < kind.last_sample) add_sample(kind, soup);
    }
  }

  /// With each object in its smallest phase.
  [[nodiscard]] std::int64_t population_of(std::span<const KindId> objects) const;

  /// The least common multiple of 4 and their periods, or 0 if that is more than `most`.
  [[nodiscard]] std::int64_t period_of(std::span<const KindId> objects, std::int64_t most) const;

  /// Moves the counts into the census, and starts again from zero.
  void move_to(Census& census, const std::string& seed);

 private:
  struct Kind {
    std::uint64_t count = 0;
    std::uint64_t last_sample = std::numeric_limits<std::uint64_t>::max();  // Once they are full.
    std::int64_t population = 0;
    std::int64_t period = 1;
    std::vector<std::uint64_t> samples{};
    std::string code{};
  };

  static void add_sample(Kind& kind, std::uint64_t soup);

  std::vector<Kind> kinds_;
  std::unordered_map<std::string, KindId> ids_;
  std::vector<KindId> seen_;  // Those with a count.
};

}  // namespace swarlife
