#pragma once

#include <memory>

#include "engine/engine.hpp"

namespace swarlife {

/// A byte a cell, each looked up in the rule's table or definition. It runs every rule and grid,
/// and is the reference for all other engines.
std::unique_ptr<Engine> make_naive_engine(const EngineSettings& settings);

}  // namespace swarlife
