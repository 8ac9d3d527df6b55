#pragma once

#include <memory>

#include "engine/estimate.hpp"

namespace swarlife {

/// Steps every cell of a finite grid, a vector at a time.
std::unique_ptr<Engine> make_dense_engine(const EngineSettings& settings);

Estimate estimate_dense(const Survey& job);

}  // namespace swarlife
