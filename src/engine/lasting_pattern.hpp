#pragma once

#include "engine/engine.hpp"

namespace swarlife {

/// As Engine::pattern(), but cells that would take much of the budget go to a temporary file.
Pattern lasting_pattern(Engine& engine);

}  // namespace swarlife
