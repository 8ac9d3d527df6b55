#pragma once

#include <functional>
#include <optional>
#include <string>

#include "render/picture.hpp"

namespace swarlife::inline render {

/// The bytes of a PNG file.
std::string encode_png(const Raster& picture, const Palette& palette);

/// The bytes of a GIF file that loops for ever. `next_frame` gives pictures of `size`, then none.
std::string encode_gif(Size size, const Palette& palette, int frames_per_second,
                       const std::function<std::optional<Raster>()>& next_frame);

}  // namespace swarlife::inline render
