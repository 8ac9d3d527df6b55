#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/motion.hpp"
#include "analysis/parts.hpp"
#include "swarlife/universe.hpp"

namespace swarlife::inline analysis {

/// The parts that share a period and a move.
struct Fleet {
  std::int64_t period = 0;
  Cell move;
  std::vector<Part> parts;
};

std::vector<Fleet> fleets_of(std::vector<Part> parts);

/// When two parts may first come close enough to interact, given that none did in the first
/// `observed` generations, which cover every period. None is a proof that they never will.
struct Meeting {
  double generation = 0;      ///< Counted from the parts' first generation.
  bool side_by_side = false;  ///< They keep their distance, and must be watched for this long.
};
std::optional<Meeting> next_meeting(const std::vector<Fleet>& fleets, std::int64_t observed);

/// Any generation of parts that never meet, without running to it. Times count from their first
/// generation, and a negative one continues their cycles backwards.
class Forecast {
 public:
  /// `generation` is the parts' first.
  Forecast(const std::vector<Fleet>& fleets, Rule rule, BigInt generation);

  [[nodiscard]] std::uint64_t population_at(std::int64_t time) const;
  [[nodiscard]] Pattern pattern_at(const BigInt& time) const;

  /// After this many generations every part has its shape again.
  [[nodiscard]] BigInt common_period() const;

  /// If all parts have one velocity: how the whole repeats, with its least period.
  [[nodiscard]] std::optional<Motion> common_motion() const;

 private:
  struct Cycle {
    Pattern pattern;
    Cell move;
    std::vector<std::uint64_t> populations;  ///< One for each generation of the period.
  };

  [[nodiscard]] Universe start(const Pattern& pattern) const;

  Rule rule_;
  BigInt generation_;
  std::vector<Cycle> cycles_;
};

}  // namespace swarlife::inline analysis
