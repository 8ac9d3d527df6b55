#pragma once

#include <cstdint>

#include "analysis/watch.hpp"
#include "analysis/workshop.hpp"
#include "swarlife/identify.hpp"

namespace swarlife::inline analysis {

struct InquiryLimits {
  std::int64_t generations = 0;
  bool leaves_steady_growth = false;  ///< Whether to give up sooner on it.
};

/// Runs `start` from generation `parity` until its fate is known. The generations in the answer
/// count from 0.
Identity inquire(Workshop& workshop, const Pattern& start, int parity, Watch& watch,
                 const InquiryLimits& limits, bool with_cells);

}  // namespace swarlife::inline analysis
