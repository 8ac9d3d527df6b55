#pragma once

#include <memory>

#include "engine/engine.hpp"
#include "engine/estimate.hpp"

namespace swarlife {

/// Generations and History on any grid: the two-state circuit, with the other states in bit planes.
std::unique_ptr<Engine> make_planes_engine(const EngineSettings& settings);

Estimate estimate_planes(const Survey& survey);

}  // namespace swarlife
