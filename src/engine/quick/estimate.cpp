#include "engine/quick/quick.hpp"
#include "rule/topology.hpp"

namespace swarlife {

Estimate estimate_quick(const Survey& job) {
  // A lone block has a tile or two to itself, where crowded ones share theirs.
  const double block_hand_over = job.is_sparse() ? 1e-6 : 300e-9;
  double block_step = job.is_sparse() ? 15e-9 : 5e-9;
  double fixed = 30e-9;
  if (is_bounded(job.settings.rule.grid())) {
    // Steps are half as long, and the edges need care.
    block_step *= 6;
    fixed *= 10;
  }
  const double all_awake = fixed + job.on_threads(job.blocks * block_step);
  // Most tiles of a pattern may be asleep, but seldom of one so sparse.
  return {.hand_over = 20e-6 + job.blocks * block_hand_over,
          .likely = all_awake,
          .best = all_awake / (job.is_sparse() ? 4 : 64)};
}

}  // namespace swarlife
