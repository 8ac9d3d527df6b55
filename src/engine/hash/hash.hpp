#pragma once

#include <memory>

#include "engine/estimate.hpp"

namespace swarlife {

/// Bill Gosper's HashLife, on the unbounded plane.
std::unique_ptr<Engine> make_hash_engine(const EngineSettings& settings);

Estimate estimate_hash(const Survey& job);

}  // namespace swarlife
