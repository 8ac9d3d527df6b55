#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace swarlife::viewer {

/// A frame's pixels as page/frame.js reads them. The first byte says how the rest is made:
///
/// - 0: runs. Each starts with 2 * length + 1 and has one byte that repeats, or starts with
///   2 * length and has that many bytes. The number takes 7 bits a byte, lowest first.
/// - 1, 2 or 4: a table of 2^that values, and then so many bits for each pixel, lowest first.
///   Noise has no runs but few values, and a browser takes long over each megabyte.
std::string frame_bytes(std::span<const std::uint8_t> pixels);

}  // namespace swarlife::viewer
