#pragma once

#include <memory>
#include <span>

#include "engine/registry.hpp"

namespace swarlife {

/// Runs whichever of the entries that suit the rule proves fastest. They must outlive it.
std::unique_ptr<Engine> make_auto_engine(const EngineSettings& settings,
                                         std::span<const EngineEntry> entries);

}  // namespace swarlife
