#pragma once

#include <memory>

#include "engine/estimate.hpp"

namespace swarlife {

/// The quick engine, but gliders and the standard spaceships cost nothing while they fly freely.
/// For the unbounded plane.
std::unique_ptr<Engine> make_ships_engine(const EngineSettings& settings);

Estimate estimate_ships(const Survey& job);

}  // namespace swarlife
