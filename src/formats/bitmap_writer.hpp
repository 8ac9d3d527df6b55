#pragma once

// Writes a board that does not fit in memory, holding only a few rows of it at a time.

#include <optional>

#include "formats/writing.hpp"
#include "pattern/builder.hpp"

namespace swarlife {

struct Bitmap {
  Cell corner;
  std::int64_t width;
  RowReader read_row;  ///< Asked for rows from the top down, counted from the corner.
};

/// Writes RLE or macrocell with the rule, generation and comments of `heading`. `box` is the
/// bounding box of the bitmap's live cells. A macrocell file repeats equal squares.
void write_bitmap(const ByteSink& sink, const Document& heading, const Bitmap& bitmap,
                  const std::optional<Box>& box, Format format);

}  // namespace swarlife
