#pragma once

#include <memory>
#include <string_view>

#include "engine/engine.hpp"

namespace swarlife {

/// What a Universe holds under a History or Super rule. The engine of that name runs the live cells
/// under the two-state rule, and the marks of each pattern are worked out when someone looks at
/// them. With walls, or settings.follow_marks, an engine for all the states runs instead:
/// the one of that name if it can, and else `auto`.
///
/// Only this class knows which states are alive. To the engines below it they are like any others.
std::unique_ptr<Engine> make_marks_engine(std::string_view name, const EngineSettings& settings);

}  // namespace swarlife
