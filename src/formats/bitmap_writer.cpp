#include "formats/bitmap_writer.hpp"

#include <algorithm>

#include "formats/macrocell_lines.hpp"
#include "pattern/access.hpp"

namespace swarlife {
namespace {

/// The rows from `top` on, as far as they lie in the box.
Pattern band_of(const Bitmap& bitmap, const Box& box, std::int64_t top, std::int64_t rows) {
  const std::int64_t first = std::max(top, box.y.get_si());
  const std::int64_t end = std::min(top + rows, box.y.get_si() + box.height.get_si());
  return pattern_from_rows(
      bitmap.corner.x, first, bitmap.width, end - first,
      [&](std::int64_t y, auto row) { bitmap.read_row(first + y - bitmap.corner.y, row); });
}

/// Writes the tree a row of squares at a time. A row at one level is made of two at the next.
class SquareRowWriter {
 public:
  SquareRowWriter(TextBuffer& out, const Bitmap& bitmap, const Box& box)
      : out_(out), bitmap_(bitmap), box_(box), level_(level_around_origin(box)) {}

  void write() { write_row(level_, 1 - half()); }

 private:
  /// The line numbers of squares, from first_column() on. 0 is empty, as is all past the end.
  using Numbers = std::vector<std::int64_t>;

  [[nodiscard]] std::int64_t half() const { return std::int64_t{1} << (level_ - 1); }

  [[nodiscard]] std::int64_t first_column(int level) const {
    return (box_.x.get_si() + half()) >> level;
  }

  [[nodiscard]] std::int64_t columns(int level) const {
    return ((box_.x.get_si() + box_.width.get_si() - 1 + half()) >> level) + 1 -
           first_column(level);
  }

  Numbers write_row(int level, std::int64_t top) {
    const std::int64_t side = std::int64_t{1} << level;
    if (top + side <= box_.y || top >= box_.y + box_.height) return {};
    if (level == leaf_level) return write_leaves(top);
    const std::array halves{write_row(level - 1, top), write_row(level - 1, top + side / 2)};
    const std::int64_t first_child = 2 * first_column(level) - first_column(level - 1);
    Numbers numbers(columns(level));
    for (std::int64_t column = 0; column < std::ssize(numbers); ++column) {
      std::array<std::int64_t, 4> children{};
      for (int i = 0; i < 4; ++i) {
        const std::int64_t at = first_child + 2 * column + i % 2;
        if (at >= 0 && at < std::ssize(halves[i / 2])) children[i] = halves[i / 2][at];
      }
      if (children == std::array<std::int64_t, 4>{}) continue;
      put_node_line(out_, level, children);
      numbers[column] = ++lines_;
    }
    return numbers;
  }

  Numbers write_leaves(std::int64_t top) {
    Numbers numbers(columns(leaf_level));
    const std::int64_t width = std::ssize(numbers) * leaf_side;
    const std::int64_t words = words_for(width);
    std::vector<std::uint64_t> rows(words * leaf_side);
    read_window(band_of(bitmap_, box_, top, leaf_side),
                first_column(leaf_level) * leaf_side - half(), top, width, leaf_side, rows);
    for (std::int64_t x = 0; x < width; x += leaf_side) {
      SmallSquare cells = 0;
      for (int y = 0; y < leaf_side; ++y) {
        cells |= (rows[y * words + x / 64] >> (x % 64) & 0xff) << (leaf_side * y);
      }
      if (cells == 0) continue;
      put_leaf_line(out_, cells);
      numbers[x / leaf_side] = ++lines_;
    }
    return numbers;
  }

  TextBuffer& out_;
  const Bitmap& bitmap_;
  const Box& box_;
  int level_;
  std::int64_t lines_ = 0;
};

}  // namespace

void write_bitmap(const ByteSink& sink, const Document& heading, const Bitmap& bitmap,
                  const std::optional<Box>& box, Format format) {
  if (format == Format::macrocell) {
    TextBuffer out(sink);
    put_macrocell_heading(out, heading);
    if (box) SquareRowWriter(out, bitmap, *box).write();
    return out.flush();
  }
  RleWriter writer(sink, heading, box);
  for (std::int64_t row = 0; box && row < box->height; row += block_side) {
    writer.add(band_of(bitmap, *box, box->y.get_si() + row, block_side));
  }
  writer.finish();
}

}  // namespace swarlife
