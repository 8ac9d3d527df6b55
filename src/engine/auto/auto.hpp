#pragma once

#include <memory>

#include "engine/auto/pair.hpp"

namespace swarlife {

/// Runs whichever of quick and hash, or on a finite grid of quick and dense, proves faster.
std::unique_ptr<Engine> make_auto_engine(const EngineSettings& settings, EngineMaker make);

}  // namespace swarlife
