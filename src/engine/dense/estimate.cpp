#include "engine/dense/dense.hpp"

namespace swarlife {

Estimate estimate_dense(const Survey& job) {
  constexpr double cell_hand_over = 0.75e-9;
  constexpr double cell_step = 1e-11;
  const Grid& grid = job.settings.rule.grid();
  const double area = static_cast<double>(grid.width) * static_cast<double>(grid.height);
  const double generation = area * cell_step / job.settings.threads;
  const bool is_crowded = area < (1 << 16) || job.blocks * block_side * block_side > area / 16;
  return {.hand_over = 20e-6 + area * cell_hand_over,
          .likely = is_crowded ? generation / 2 : HUGE_VAL,
          .best = generation / 2};
}

}  // namespace swarlife
