#pragma once

#include "analysis/fate.hpp"
#include "analysis/watch.hpp"

namespace swarlife::inline analysis {

/// Runs `start` on the engines from generation `parity` until its fate is known. The generations in
/// the answer count from 0.
Identity inquire(RuleTools& tools, const Pattern& start, int parity, Watch& watch,
                 const FateOptions& limits);

}  // namespace swarlife::inline analysis
