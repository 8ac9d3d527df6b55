#include "engine/dense/dense.hpp"
#include "rule/topology.hpp"

namespace swarlife {

Estimate estimate_dense(const Survey& job) {
  constexpr double cell_hand_over = 0.75e-9;
  constexpr double cell_step = 1e-11;
  const Grid& grid = job.settings.rule.grid();
  const double area = static_cast<double>(grid.width) * static_cast<double>(grid.height);
  // Twisted edges are joined cell by cell.
  const double ring =
      has_straight_edges(grid) ? 0 : 4e-9 * static_cast<double>(grid.width + grid.height);
  const double generation = 100e-9 + ring + job.on_threads(area * cell_step);
  return {.hand_over = 20e-6 + area * cell_hand_over, .likely = generation, .best = generation / 2};
}

}  // namespace swarlife
