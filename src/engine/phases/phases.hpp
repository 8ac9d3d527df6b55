#pragma once

#include <memory>
#include <string_view>

#include "engine/engine.hpp"

namespace swarlife {

/// Runs a PhasedRule on the named engine, which sees only its labelled rule and labelled cells.
std::unique_ptr<Engine> make_phases_engine(std::string_view name, const EngineSettings& settings);

}  // namespace swarlife
