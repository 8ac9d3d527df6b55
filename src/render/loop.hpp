#pragma once

#include <optional>

#include "swarlife/identify.hpp"
#include "swarlife/io.hpp"
#include "swarlife/universe.hpp"

namespace swarlife::inline render {

/// A stretch of a run whose end looks like its start.
struct Loop {
  BigInt lead_in;  ///< The generations before it starts.
  Motion motion;
  std::optional<Box> window{};  ///< If only this box repeats, as around a gun.
};

/// The period of a still life, an oscillator or a spaceship, or of a gun once its first ships
/// have left the window. `window` is the box to be shown, if that is fixed.
std::optional<Loop> find_loop(const Document& document, const std::optional<Box>& window,
                              const UniverseOptions& options, const ProgressHook& hook);

}  // namespace swarlife::inline render
