#pragma once

#include <memory>

#include "engine/estimate.hpp"

namespace swarlife {

/// Steps only the tiles in which something may change, on any grid. The idea is Alan Hensel's.
std::unique_ptr<Engine> make_quick_engine(const EngineSettings& settings);

Estimate estimate_quick(const Survey& job);

}  // namespace swarlife
