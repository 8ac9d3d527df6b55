#pragma once

#include <optional>

#include "engine/cycle_finder.hpp"
#include "engine/engine.hpp"

namespace swarlife {

/// Finds a multiple of the period of a finite board, looking at every 480th generation. A repeated
/// hash suggests one, which is then run once more and confirmed on the cells.
class BoardPeriod {
 public:
  /// The next generation at which to call look(). Most common periods divide the interval.
  [[nodiscard]] static BigInt next_look(const BigInt& generation) {
    return generation - generation % interval + interval;
  }

  void look(Engine& engine);

  [[nodiscard]] const std::optional<BigInt>& period() const { return period_; }

 private:
  static constexpr int interval = 480;

  struct Landmark {
    Footprint footprint;
    std::uint64_t hash;
  };

  struct Suspicion {
    BigInt period;
    BigInt due;
    Pattern cells;
  };

  CycleFinder<Landmark, BigInt> finder_{2 * interval};
  std::optional<Suspicion> suspicion_;
  std::optional<BigInt> period_;
};

}  // namespace swarlife
