#pragma once

#include <memory>

#include "experiments/touch_table.hpp"

namespace swarlife::inline experiments {

bool has_sliced_trials(const Rule& rule);

/// A placement to each lane of a vector, so hundreds at a time.
std::unique_ptr<Trials> sliced_trials(const Catalysis& job, const TouchTable& table,
                                      const PreparedRule& rule);

}  // namespace swarlife::inline experiments
