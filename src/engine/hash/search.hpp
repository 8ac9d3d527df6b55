#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/hash/ceiling.hpp"
#include "engine/hash/leaf_rule.hpp"
#include "engine/hash/step.hpp"
#include "engine/hash/store.hpp"
#include "engine/staffing.hpp"
#include "os/team.hpp"

namespace swarlife {

struct Attempt {
  std::optional<NodeId> result;
  bool out_of_room = false;
  std::vector<NodeId> under_way;  ///< With their results, these let another attempt catch up.
};

/// Works on the step until it is done, the store is full, or `keep_going` says to stop. That is
/// called on the caller's thread with a guess at the fraction done. Finished parts stay in the
/// store, and the work is added to `staffing` and `ceiling`.
Attempt attempt_step(Store& store, const LeafRule& rule, Team& team, unsigned threads,
                     const Step& step, Staffing& staffing, Ceiling& ceiling,
                     const std::function<bool(double)>& keep_going);

}  // namespace swarlife
