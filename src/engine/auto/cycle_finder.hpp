#pragma once

#include <optional>

#include "engine/engine.hpp"

namespace swarlife {

/// Finds a multiple of the period of a finite board by Brent's method, looking at every 480th
/// generation. A suspected period is then run once more, and confirmed on the cells.
class CycleFinder {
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
    BigInt generation;
    Footprint footprint;
    std::uint64_t hash;
  };

  struct Suspicion {
    BigInt period;
    BigInt due;
    Pattern cells;
  };

  std::optional<Landmark> landmark_;
  BigInt patience_ = interval;  // How long the landmark stands before a later one replaces it.
  std::optional<Suspicion> suspicion_;
  std::optional<BigInt> period_;
};

}  // namespace swarlife
