// How cells get into and out of a ByteBoard.

#include <algorithm>
#include <cstring>
#include <utility>

#include "engine/patch/byte_board.hpp"
#include "engine/tiles/tile_states.hpp"
#include "pattern/access.hpp"
#include "pattern/reading_order.hpp"
#include "rule/topology.hpp"
#include "swarlife/error.hpp"

namespace swarlife {

void ByteBoard::load(const Pattern& pattern, bool all_due) {
  tiles_.clear();
  awake_.clear();
  cell_bytes_ = 0;
  const Pattern cells = pattern.occupied();
  const CellBox tile{0, 0, std::int64_t{1} << width_bits_, std::int64_t{1} << height_bits_};
  const auto most = [&] {
    const double tiles = all_due ? ratio(grid_.width + tile.width, tile.width) *
                                       ratio(grid_.height + tile.height, tile.height)
                                 : most_tiles_for(cells, tile.width, tile.height);
    const auto each = static_cast<double>(bytes_of(tile) + tiles_.bytes_per_tile());
    return tiles * each + static_cast<double>(set_aside_);
  };
  const double area = all_due ? static_cast<double>(grid_.width) * static_cast<double>(grid_.height)
                              : expanded_blocks(cells) * sizeof(StateBlock) / 4;
  fill_within(memory_, "on the patch engine, the pattern", area, most,
              [&] { fill(pattern, cells.bounding_box().value_or(Box{}), all_due); });
}

void ByteBoard::fill(const Pattern& pattern, const Box& box, bool all_due) {
  if (bit_length(std::max(box.width, box.height)) > 60) {
    throw Error("the patch engine takes patterns up to 2^60 cells across");
  }
  // On the plane a small pattern starts in the middle of a tile.
  const auto origin = [](const BigInt& first, const BigInt& length, int bits) -> BigInt {
    return first - std::max<BigInt>((power_of_two(bits) - length) / 2, 0);
  };
  origin_x_ = grid_.width != 0 ? corner_of(grid_).x : origin(box.x, box.width, width_bits_);
  origin_y_ = grid_.height != 0 ? corner_of(grid_).y : origin(box.y, box.height, height_bits_);
  for_each_aligned_block<StateBlock>(
      pattern, origin_x_, origin_y_, [&](Cell corner, const StateBlock& block) {
        ByteTile& tile = tile_at({corner.x >> width_bits_, corner.y >> height_bits_});
        const CellBox part = intersection(tile.own, {corner.x, corner.y, block_side, block_side});
        for (std::int64_t y = 0; y < part.height; ++y) {
          std::memcpy(tile.at(part.x, part.y + y), &block[y * block_side], part.width);
        }
        note_change(tile, part);
      });
  for (std::int64_t row = 0; all_due && row << height_bits_ < grid_.height; ++row) {
    for (std::int64_t column = 0; column << width_bits_ < grid_.width; ++column) {
      ByteTile& tile = tile_at({column, row});
      note_change(tile, tile.own);
    }
  }
  bytes_after_drop_ = bytes();
}

void ByteBoard::count(ByteTile& tile) const {
  if (tile.population >= 0) return;
  tile.occupied =
      tile.occupied_in(intersection(tile.own, hull(tile.filled, tile.changed)), kernel_);
  tile.population = 0;
  for (std::int64_t y = tile.occupied.y; y < end_y(tile.occupied); ++y) {
    const std::uint8_t* const row = tile.at(tile.occupied.x, y);
    std::uint16_t in_row = 0;
    for (std::int64_t x = 0; x < tile.occupied.width; ++x) in_row += row[x] != 0 ? 1 : 0;
    tile.population += in_row;
  }
}

PlacedStates ByteBoard::states() {
  for (ByteTile* tile : tiles_) count(*tile);
  std::vector<const ByteTile*> tiles = tiles_.in_order();
  std::erase_if(tiles, [](const ByteTile* tile) { return is_empty(tile->occupied); });
  const auto read = [](const ByteTile& tile, const CellBox& row, const auto& visit) {
    for (std::int64_t left = std::max(tile.occupied.x, row.x) & -block_side;
         left < std::min(end_x(tile.occupied), end_x(row)); left += block_side) {
      const CellBox part = intersection(tile.occupied, {left, row.y, block_side, block_side});
      StateBlock block{};
      for (std::int64_t y = part.y; y < end_y(part); ++y) {
        std::memcpy(&block[(y - row.y) * block_side + part.x - left], tile.at(part.x, y),
                    part.width);
      }
      visit({left, row.y}, block);
    }
  };
  const Cell size{std::int64_t{1} << width_bits_, std::int64_t{1} << height_bits_};
  return states_of_tiles(std::move(tiles), size, origin_x_, origin_y_, read);
}

Footprint ByteBoard::footprint() {
  CellCount total;
  for (ByteTile* tile : tiles_) {
    count(*tile);
    total.add({tile->population, tile->occupied});
  }
  return footprint_of(total, origin_x_, origin_y_);
}

std::vector<Region> ByteBoard::regions(const Box& window) {
  std::vector<Region> regions;
  for (ByteTile* tile : tiles_) {
    const Box box = translated(to_box(tile->own), origin_x_, origin_y_);
    if (!overlap(box, window)) continue;
    count(*tile);
    regions.push_back({box, !is_empty(tile->changed) ? Region::State::active
                            : tile->population > 0   ? Region::State::stable
                                                     : Region::State::dead});
  }
  return regions;
}

}  // namespace swarlife
