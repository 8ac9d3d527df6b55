#include <algorithm>

#include "engine/hash/hash.hpp"

namespace swarlife {
namespace {

/// Seconds a generation at best on a tape, and 0 on anything else. A tape is nearly all gliders, at
/// spacings that do not repeat, so little is used twice until a step is tens of millions long. The
/// stream of a gun does repeat; it is told apart by having grown.
double least_on_tape(const Survey& job) {
  constexpr double block_generation = 1e-9;
  constexpr double very_long_step = 3e7;
  const bool is_tape = job.population < 5 * job.blocks && job.blocks < 64 * job.stored_blocks &&
                       job.blocks > 1024 && job.blocks < (1 << 22) && job.growth < 1.5;
  return is_tape ? job.stored_blocks * block_generation * std::min(very_long_step / job.step, 1.0)
                 : 0;
}

}  // namespace

Estimate estimate_hash(const Survey& job) {
  constexpr double block_hand_over = 100e-9;
  constexpr double block_in_a_step = 500e-9;
  // A large pattern is likely to repeat if it is stored with much sharing, or is machinery.
  const bool shares_much = job.blocks > 2 * job.stored_blocks;
  const bool repeats =
      job.blocks >= 4096 && (shares_much || (job.is_sparse() && job.blocks > (1 << 17)));
  // However short a step is, it looks up every distinct block. A long one meets a few things
  // more, until all has been seen.
  const double shortest_step = 5e-6 + job.stored_blocks * block_in_a_step;
  const double meetings = 1 + std::min(job.step, 16384.0) / 512;
  const double tape = least_on_tape(job);
  return {.hand_over = 200e-6 + job.stored_blocks * block_hand_over,
          .likely = repeats ? shortest_step * meetings / job.step + 10 * tape : HUGE_VAL,
          .best = shortest_step / 2 / job.step + tape};
}

}  // namespace swarlife
