#pragma once

// From a pattern to the bytes of a PNG or a GIF.

#include <optional>

#include "formats/writing.hpp"
#include "render/picture.hpp"
#include "swarlife/io.hpp"
#include "swarlife/universe.hpp"

namespace swarlife::inline render {

constexpr int longest_picture_side = 16384;

/// What is left out is chosen so that the pattern fits.
struct Framing {
  std::optional<Box> region{};
  std::optional<Scale> scale{};
  std::optional<Size> size{};
  Theme theme = light_theme;
  bool is_theme_chosen = false;  ///< Otherwise a rule with colours brings its own.
};

void render_png(const ByteSink& sink, const Document& document, const Framing& framing);

/// What is left out is chosen so that the animation loops over one period, if it finds one.
struct Filming {
  std::optional<int> frames{};
  std::optional<BigInt> step{};  ///< Generations from frame to frame.
  std::optional<bool> follow{};
  std::optional<int> frames_per_second{};
  UniverseOptions universe{};
  ProgressHook hook{};  ///< Only to show progress: its answer is not heeded.
};

struct Film {
  int frames = 0;
  BigInt generations;
  bool loops_cleanly = false;
};

Film render_gif(const ByteSink& sink, const Document& document, const Framing& framing,
                const Filming& filming);

}  // namespace swarlife::inline render
