#pragma once

// Any number of generations takes one pass. At each level the first stage takes its full stride or
// none, as one binary digit of the count says, and the second stage takes the digits below.

#include <cstdint>
#include <vector>

#include "pattern/tree.hpp"
#include "swarlife/bigint.hpp"

namespace swarlife {

class FlatGrid;

/// One step of Gosper's algorithm: the centre half of `root`, some generations on.
struct Step {
  NodeId root;
  int level;
  BigInt generations;  ///< From 1 to less than 2^(level-2).
  int parity;          ///< Of the first generation. It may be 1 only for fewer than 8 generations.
  std::uint64_t serial;  ///< Differs between steps that differ in `generations`.
  bool is_eager;         ///< For tests: threads divide even the least work.
  /// If given, its steps are taken instead, with nodes one below `level`.
  FlatGrid* grid = nullptr;
};

/// How far a square is advanced: not at all, as far as its level allows, or by the count's
/// remainder at its level.
enum class Stride : std::uint8_t { none, full, rest };

struct LevelPlan {
  Stride first;
  Stride second;
  std::uint64_t note;  // Names the remainder.
};

/// For each level, how a node takes the count's remainder.
std::vector<LevelPlan> plan_levels(const Step& step);

}  // namespace swarlife
