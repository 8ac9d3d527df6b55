#pragma once

#include "engine/engine.hpp"

namespace swarlife {

/// How the rest of the library reaches the engine of a universe.
struct UniverseAccess {
  static Engine& engine(const Universe& universe) { return *universe.engine_; }
  static Pattern view(const Universe& universe) { return universe.engine_->view(); }
};

}  // namespace swarlife
