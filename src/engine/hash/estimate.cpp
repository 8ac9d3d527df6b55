#include <algorithm>

#include "engine/hash/hash.hpp"

namespace swarlife {

Estimate estimate_hash(const Survey& job) {
  constexpr double block_hand_over = 100e-9;
  constexpr double block_in_a_step = 500e-9;
  // A large pattern is likely to repeat if it is stored with much sharing, or is machinery. A tape
  // shares its small squares, since all gliders look alike, but has spacings that do not repeat.
  // That still serves for a run too short to repay loading its ships one by one.
  const bool outlasts_loading = std::isfinite(job.step) && job.step > 32 * job.blocks;
  const double least_sharing = !job.is_mostly_ships() ? 2 : outlasts_loading ? 64 : 16;
  const bool shares_much = job.blocks > least_sharing * job.stored_blocks;
  const bool repeats =
      job.blocks >= 4096 && (shares_much || (job.is_sparse() && !job.is_mostly_ships()));
  // However short a step is, it looks up every distinct block. A long one meets a few things
  // more, until all has been seen.
  const double shortest_step = 5e-6 + job.stored_blocks * block_in_a_step;
  const double meetings = 1 + std::min(job.step, 16384.0) / 512;
  const double whole_step = shortest_step * meetings;
  // On a tape the first steps find nothing known, and only the later ones show a pace.
  const double first_steps = job.is_mostly_ships() && !repeats ? 3 * shortest_step : 0;
  // Stricter than for `repeats`: a tape with some circuitry seldom repays a long lesson.
  const bool is_machinery = job.is_sparse() && job.population > 8 * job.blocks;
  return {.hand_over = 200e-6 + job.stored_blocks * block_hand_over + first_steps,
          .likely = repeats ? whole_step / job.step : HUGE_VAL,
          .best = shortest_step / 2 / job.step,
          .lesson = is_machinery ? whole_step : 0};
}

}  // namespace swarlife
