#pragma once

// What `auto` tells an engine about a job, and what the engine answers. The answers are rough: they
// decide which engine starts and which are worth a trial, and measured times decide the rest.

#include <algorithm>
#include <cmath>

#include "engine/engine.hpp"

namespace swarlife {

struct Survey {
  const Pattern& cells;
  const EngineSettings& settings;
  double blocks = 0;         ///< Non-empty 16x16 blocks, with shared subtrees expanded.
  double stored_blocks = 0;  ///< The size of the pattern's tree, in blocks.
  double population = 0;
  double step = HUGE_VAL;  ///< The generations that the caller asks for at a time, if known.

  /// What a generation takes that would take one thread so long. A thread needs a fair share, and
  /// 16 are about 8 times as fast.
  [[nodiscard]] double on_threads(double seconds) const {
    constexpr double least_share = 10e-6;
    if (settings.threads == 1) return seconds;
    return seconds / std::clamp(seconds / least_share, 1.0, std::pow(settings.threads, 0.75));
  }

  /// As only machinery and escaping ships are.
  [[nodiscard]] bool is_sparse() const { return population < 24 * blocks; }

  /// A glider has about 4 cells for each block that it touches, and most other things about 12.
  /// Under a table a lone wire has as few.
  [[nodiscard]] bool is_mostly_ships() const {
    return settings.rule.family() != Rule::Family::table && population < 5.5 * blocks;
  }
};

/// In seconds.
struct Estimate {
  /// To load the cells, get up to pace, and give them back.
  double hand_over = 0;
  /// A generation, most likely. The least of these starts. Infinite makes no promise.
  double likely = HUGE_VAL;
  /// A generation, if all goes well. There is no trial unless this beats the running engine.
  double best = 0;
  /// What a learner needs to get to know a machine; 0 if the pattern does not look like one.
  double lesson = 0;
  /// It is so slow to start that only the length of the calls can tell whether it should.
  bool awaits_step = false;
};

}  // namespace swarlife
