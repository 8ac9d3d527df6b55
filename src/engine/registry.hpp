#pragma once

#include <memory>
#include <string_view>

#include "engine/engine.hpp"

namespace swarlife {

/// An engine with no cells yet. Throws Error on an unknown name, or a job that does not suit it.
std::unique_ptr<Engine> make_engine(std::string_view name, const EngineSettings& settings);

/// Fills in the defaults that depend on the machine.
EngineSettings settings_for(const Rule& rule, const UniverseOptions& options);

}  // namespace swarlife
