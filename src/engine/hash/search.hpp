#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/hash/store.hpp"
#include "kernel/kernel.hpp"
#include "support/team.hpp"
#include "swarlife/bigint.hpp"

namespace swarlife {

/// One step of Gosper's algorithm: the centre half of `root`, some generations on.
struct Step {
  NodeId root;
  int level;
  BigInt generations;  ///< From 1 to less than 2^(level-2).
  int parity;          ///< Of the first generation. It may be 1 only for fewer than 8 generations.
  std::uint64_t serial;  ///< Differs between steps that differ in `generations`.
  int shared_level;      ///< Threads divide nodes of this level and above between them.
};

struct Attempt {
  std::optional<NodeId> result;
  bool out_of_room = false;
  std::vector<NodeId> under_way;  ///< With their results, these let another attempt catch up.
};

/// Works on the step until it is done, the store is full, or `keep_going` says to stop. That is
/// called on the caller's thread with a guess at the fraction done. Finished parts stay in the
/// store.
Attempt attempt_step(Store& store, const Kernel& kernel, Team& team, unsigned threads,
                     const Step& step, const std::function<bool(double)>& keep_going);

}  // namespace swarlife
