#pragma once

// Pictures go to their files a strip of rows at a time, so their size costs no memory.

#include <cstdint>
#include <functional>

#include "swarlife/output.hpp"
#include "swarlife/raster.hpp"

namespace swarlife::inline render {

/// Gives `rows` rows of a picture, from row `top` on.
using StripPainter = std::function<Raster(int top, int rows)>;

void encode_png(const ByteSink& sink, Size size, const Palette& palette, const StripPainter& paint);

/// A GIF that loops for ever. `next_frame` gives a painter for each frame, then an empty one. The
/// file is far smaller if a whole frame, at a byte a pixel, fits in `room`.
void encode_gif(const ByteSink& sink, Size size, const Palette& palette, int frames_per_second,
                std::uint64_t room, const std::function<StripPainter()>& next_frame);

}  // namespace swarlife::inline render
