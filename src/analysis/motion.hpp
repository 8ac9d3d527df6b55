#pragma once

#include <string>

#include "swarlife/bigint.hpp"

namespace swarlife::inline analysis {

/// Cells that reappear (dx, dy) further on after `period` generations.
struct Motion {
  BigInt period = 1;
  BigInt dx{};
  BigInt dy{};

  [[nodiscard]] bool moves() const { return dx != 0 || dy != 0; }
  bool operator==(const Motion&) const = default;
};

/// In lowest terms: "c/4 diagonal", "2c/5 orthogonal", "(2,1)c/6". The motion must move.
std::string speed_text(const Motion& motion);

}  // namespace swarlife::inline analysis
