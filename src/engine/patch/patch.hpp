#pragma once

#include <memory>

#include "engine/estimate.hpp"

namespace swarlife {

/// Keeps a byte for each cell, and steps the patch of each tile that lies near a change. It runs
/// any rule with more than two states or a longer range, on any grid.
std::unique_ptr<Engine> make_patch_engine(const EngineSettings& settings);

Estimate estimate_patch(const Survey& job);

}  // namespace swarlife
