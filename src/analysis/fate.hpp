#pragma once

// The one way to a pattern's fate, for identify, search and all that stands on them:
//
//   a plot (seeds/)  ->  if it outgrows that, the engines (inquiry.cpp)  ->  Identity

#include <cstdint>
#include <optional>

#include "analysis/rule_tools.hpp"
#include "swarlife/identify.hpp"

namespace swarlife::inline analysis {

/// Positions and periods can still be multiplied at this generation.
constexpr std::int64_t latest_generation = std::int64_t{1} << 60;

struct FateOptions {
  std::int64_t generations = latest_generation;
  std::optional<double> seconds{};
  std::optional<std::int64_t> most_cells{};  ///< It gives up beyond.
  bool leaves_steady_growth = false;         ///< Whether to give up sooner on it.
  bool seeks_cores = true;                   ///< Without it, guns and puffers stay unresolved.
  bool with_cells = false;
};

/// `first_generation` is that of `start`, and is for the hook and the parity; the generations in
/// the answer count from 0. If the hook stops the work the pattern is unresolved, but a StopScope
/// throws.
Identity fate_of(RuleTools& tools, const Pattern& start, const BigInt& first_generation,
                 const FateOptions& options, const ProgressHook& hook = {});

}  // namespace swarlife::inline analysis
