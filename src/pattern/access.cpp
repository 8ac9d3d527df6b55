#include "pattern/access.hpp"

#include <algorithm>

#include "pattern/measure.hpp"
#include "pattern/window_walk.hpp"
#include "support/moves.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// Visits the blocks that meet a window. Corners are counted from (x, y).
template <class Visit>
void walk_blocks(const Pattern& pattern, const BigInt& x, const BigInt& y, Cell first, Cell end,
                 Visit visit) {
  if (const CellSource* source = PatternAccess::source(pattern)) {
    const Box frame = translated(PatternAccess::frame(pattern), -x, -y);
    const Box window{first.x, first.y, BigInt(end.x) - first.x, BigInt(end.y) - first.y};
    if (!overlap(frame, window)) return;
    const Cell offset{frame.x.get_si(), frame.y.get_si()};
    const Box seen = translated(intersection(frame, window), -frame.x, -frame.y);
    return source->read_blocks(to_cell_box(seen).value(), [&](Cell corner, const Block& block) {
      visit(offset + corner, block);
    });
  }
  const PlacedTree placed = PatternAccess::tree(pattern);
  const Tree& tree = *placed.tree;
  WindowWalk{tree.nodes, first, end}.run(tree.root, tree.level, placed.x - x, placed.y - y,
                                         [&](NodeId id, int /*level*/, auto left, auto top) {
                                           visit(Cell{left, top}, tree.leaves[id]);
                                         });
}

void draw_block(Cell corner, const Block& block, std::int64_t words, std::int64_t height,
                std::span<std::uint64_t> rows) {
  const std::int64_t column = floor_div(corner.x, 64);
  const auto shift = static_cast<int>(floor_mod(corner.x, 64));
  const bool spills = shift + block_side > 64 && column + 1 < words;
  const std::int64_t end = std::min(corner.y + block_side, height);
  for (std::int64_t y = std::max<std::int64_t>(corner.y, 0); y < end; ++y) {
    const std::uint64_t bits = block[y - corner.y];
    if (column >= 0) rows[y * words + column] |= bits << shift;
    if (spills) rows[y * words + column + 1] |= bits >> (64 - shift);
  }
}

}  // namespace

Box PlacedTree::frame() const {
  const BigInt side = power_of_two(tree->level);
  return {x, y, side, side};
}

double storage_bytes(const Pattern& pattern) {
  if (const CellSource* source = PatternAccess::source(pattern)) {
    return source->blocks() * sizeof(Block) + source->nodes() * sizeof(Quad);
  }
  return static_cast<double>(PatternAccess::tree(pattern).tree->bytes());
}

bool is_read_on_demand(const Pattern& pattern) { return PatternAccess::source(pattern) != nullptr; }

double bytes_to_crop(const Pattern& pattern, const Box& box) {
  if (!is_read_on_demand(pattern)) return bytes_of_all_layers(pattern);
  const Box kept = intersection(PatternAccess::frame(pattern), box);
  const double in_box = (sizeof(Block) + sizeof(Quad)) * (kept.width.get_d() / block_side + 2) *
                        (kept.height.get_d() / block_side + 2);
  return bytes_of_all_layers(pattern) * std::min(in_box / storage_bytes(pattern), 1.0);
}

double expanded_blocks(const Pattern& pattern) {
  if (const CellSource* source = PatternAccess::source(pattern)) return source->blocks();
  return expanded_blocks_of(*PatternAccess::tree(pattern).tree);
}

bool is_readable_by_rows(const Pattern& pattern) {
  if (PatternAccess::source(pattern) != nullptr) return true;
  const Box box = pattern.bounding_box().value_or(Box{});
  return bit_length(std::max(box.width, box.height)) < widest_level_by_rows &&
         shares_little(expanded_blocks(pattern), storage_bytes(pattern));
}

double most_tiles_for(const Pattern& pattern, std::int64_t width, std::int64_t height) {
  const Box box = PatternAccess::soup(pattern) != nullptr ? PatternAccess::frame(pattern)
                                                          : pattern.bounding_box().value_or(Box{});
  const double in_box = (ratio(box.width, width) + 4) * (ratio(box.height, height) + 4);
  return std::min(in_box, 6 * expanded_blocks(pattern));
}

Box on_block_grid(const Box& box, const BigInt& x, const BigInt& y, int level) {
  const BigInt left = x + ((box.x - x) >> level << level);
  const BigInt top = y + ((box.y - y) >> level << level);
  return {left, top, end_x(box) - left, end_y(box) - top};
}

void for_each_block(const Pattern& pattern, const BigInt& x, const BigInt& y,
                    const std::function<void(Cell, const Block&)>& visit) {
  constexpr std::int64_t reach = std::int64_t{1} << 62;
  walk_blocks(pattern, x, y, {-reach, -reach}, {reach, reach}, std::cref(visit));
}

void read_window(const Pattern& pattern, const BigInt& x, const BigInt& y, std::int64_t width,
                 std::int64_t height, std::span<std::uint64_t> rows) {
  const std::int64_t words = words_for(width);
  std::fill_n(rows.begin(), words * height, 0);
  if (const Soup* soup = PatternAccess::soup(pattern)) {
    const Box frame = PatternAccess::frame(pattern);
    const BigInt left = x - frame.x;
    const BigInt top = y - frame.y;
    for (std::int64_t row = 0; row < height && is_small(left) && is_small(top); ++row) {
      soup->read_row(left.get_si(), top.get_si() + row, rows.subspan(row * words, words));
    }
  } else {
    walk_blocks(pattern, x, y, {0, 0}, {width, height}, [&](Cell corner, const Block& block) {
      draw_block(corner, block, words, height, rows);
    });
  }
  for (std::int64_t row = 1; row <= height && width % 64 != 0; ++row) {
    rows[row * words - 1] &= low_bits(width % 64);
  }
}

}  // namespace swarlife
