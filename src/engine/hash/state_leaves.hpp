#pragma once

#include <memory>

#include "engine/estimate.hpp"

namespace swarlife {

/// Whether the rule is one with more states that hash can run: of range 1, the same in every
/// generation, and at rest in empty space.
bool has_state_leaves(const Rule& rule);

/// The hash engine for such a rule.
std::unique_ptr<Engine> make_state_hash_engine(const EngineSettings& settings);

Estimate estimate_state_hash(const Survey& job);

}  // namespace swarlife
