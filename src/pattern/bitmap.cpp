// Patterns to and from one byte a cell.

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "pattern/bytes.hpp"
#include "pattern/cell_source.hpp"
#include "pattern/layers.hpp"
#include "pattern/state_tree.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"
#include "swarlife/pattern.hpp"

namespace swarlife {
namespace {

/// The cells whose state has one of the bits of `mask`.
void pack_row(std::span<const std::uint8_t> cells, std::uint8_t mask,
              std::span<std::uint64_t> words) {
  std::fill(words.begin(), words.end(), 0);
  std::size_t x = 0;
  for (std::uint64_t bytes = 0; x + 8 <= cells.size(); x += 8) {
    std::memcpy(&bytes, &cells[x], 8);
    words[x / 64] |= bits_of_bytes(bytes & mask * each_byte) << x % 64;
  }
  for (; x < cells.size(); ++x) words[x / 64] |= std::uint64_t{(cells[x] & mask) != 0} << x % 64;
}

}  // namespace

Pattern Pattern::from_bitmap(std::span<const std::uint8_t> cells, std::int64_t width) {
  if (cells.empty()) return {};
  if (width <= 0 || std::ssize(cells) % width != 0) {
    throw Error(fmt::format("{} cells do not make whole rows of {}", cells.size(), width));
  }
  const auto cells_with = [&](unsigned mask) {
    return pattern_from_rows(
        {0, 0, width, std::ssize(cells) / width}, [&](std::int64_t y, auto words) {
          pack_row(cells.subspan(y * width, width), static_cast<std::uint8_t>(mask), words);
        });
  };
  std::uint8_t used = 0;
  for (const std::uint8_t state : cells) used |= state;
  Layers layers;
  for (unsigned bit = 1; used > 1 && bit <= used; bit *= 2) layers.push_back(cells_with(bit));
  return stacked(cells_with(used), std::move(layers), false);
}

std::vector<std::uint8_t> Pattern::bitmap(const Box& box) const {
  if (is_empty(box)) return {};
  if (box.width * box.height > power_of_two(34)) {
    throw Error(fmt::format("a bitmap of {} by {} cells is past the limit of 2^34",
                            with_commas(box.width), with_commas(box.height)));
  }
  const std::int64_t width = box.width.get_si();
  std::vector<std::uint8_t> cells(width * box.height.get_si());
  read_states(*this, box.x, box.y, width, box.height.get_si(), cells.data(), width);
  return cells;
}

}  // namespace swarlife
