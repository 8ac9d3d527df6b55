#pragma once

// From a pattern to the bytes of a PNG, an animated GIF or an SVG plot of its population.

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "swarlife/io.hpp"
#include "swarlife/output.hpp"
#include "swarlife/raster.hpp"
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
  BigInt generations;  ///< That the animation or the plot spans.
  bool loops_cleanly = false;
};

Film render_gif(const ByteSink& sink, const Document& document, const Framing& framing,
                const Filming& filming);

enum class PictureFormat { png, gif, svg };

/// By the suffix, in any case.
std::optional<PictureFormat> picture_format_for(const std::filesystem::path& path);

/// All that `swarlife render` takes.
struct PictureOptions {
  PictureFormat format = PictureFormat::png;
  std::optional<BigInt> generations{};  ///< To advance first; for a plot, how far it goes.
  Framing framing{};
  Filming filming{};              ///< A plot takes its step, and any picture its universe.
  std::string title = "pattern";  ///< Of a plot.
  /// Called as each run of about this many generations starts. It gives that run's hook.
  std::function<ProgressHook(const BigInt& generations)> stage{};

  /// Takes a value as users type it, for: generations, size, zoom, region, theme, frames, every,
  /// fps, follow. Throws Error if it is wrong, or has no meaning for `format`.
  void set(std::string_view name, std::string_view value);
};

/// Takes the document by value, so that its cells can be freed once an engine has them.
Film draw(const ByteSink& sink, Document document, const PictureOptions& options = {});

}  // namespace swarlife::inline render
