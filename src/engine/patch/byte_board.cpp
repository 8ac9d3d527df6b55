#include "engine/patch/byte_board.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "pattern/tree.hpp"
#include "rule/joins.hpp"
#include "rule/topology.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// Tiles are long against the range, so that halos cost little. One may span a short side whole.
int tile_bits(int range, std::int64_t side, bool small) {
  if (small) return block_level;
  const auto usual = std::clamp<std::int64_t>(std::bit_ceil(6U * range + 32), 64, 2048);
  return std::bit_width<std::uint64_t>((side != 0 && side <= 2 * usual ? 2 * usual : usual) - 1);
}

CellBox bounds_of(const Grid& grid) {
  constexpr std::int64_t far = std::int64_t{1} << 61;
  return {grid.width != 0 ? 0 : -far, grid.height != 0 ? 0 : -far,
          grid.width != 0 ? grid.width : 2 * far, grid.height != 0 ? grid.height : 2 * far};
}

/// Rows of `Size` to twice that many bytes, as two moves that may overlap.
template <std::size_t Size>
void copy_short_rows(const std::uint8_t* from, std::ptrdiff_t from_pitch, std::uint8_t* to,
                     std::ptrdiff_t to_pitch, const CellBox& cells) {
  const std::size_t last = cells.width - Size;
  for (std::int64_t rows = cells.height, y = 0; y < rows; ++y) {
    std::memcpy(to + y * to_pitch, from + y * from_pitch, Size);
    if (Size > 1) std::memcpy(to + y * to_pitch + last, from + y * from_pitch + last, Size);
  }
}

void copy_rows(const std::uint8_t* from, std::ptrdiff_t from_pitch, std::uint8_t* to,
               std::ptrdiff_t to_pitch, const CellBox& cells) {
  if (cells.width == 1) return copy_short_rows<1>(from, from_pitch, to, to_pitch, cells);
  if (cells.width <= 4) return copy_short_rows<2>(from, from_pitch, to, to_pitch, cells);
  if (cells.width <= 8) return copy_short_rows<4>(from, from_pitch, to, to_pitch, cells);
  if (cells.width <= 16) return copy_short_rows<8>(from, from_pitch, to, to_pitch, cells);
  for (std::int64_t y = 0; y < cells.height; ++y) {
    std::memcpy(to + y * to_pitch, from + y * from_pitch, cells.width);
  }
}

}  // namespace

ByteBoard::ByteBoard(const EngineSettings& settings, const ByteKernel& kernel)
    : kernel_(kernel),
      grid_(settings.rule.grid()),
      bounds_(bounds_of(grid_)),
      range_(settings.rule.range()),
      width_bits_(tile_bits(range_, grid_.width, settings.eager)),
      height_bits_(tile_bits(range_, grid_.height, settings.eager)),
      memory_(settings.memory) {}

std::size_t ByteBoard::bytes_of(const CellBox& own) const {
  const CellBox whole = grown(own, range_);
  return whole.width * whole.height + byte_slack;
}

void ByteBoard::set_aside(std::uint64_t bytes) {
  require_memory("the pattern", static_cast<double>(bytes_ - set_aside_ + bytes), memory_);
  bytes_ += bytes - set_aside_;
  set_aside_ = bytes;
}

ByteTile& ByteBoard::tile_at(Cell position) {
  if (const auto found = tiles_.find(position); found != tiles_.end()) return *found->second;
  auto tile = std::make_unique<ByteTile>();
  const Cell side{std::int64_t{1} << width_bits_, std::int64_t{1} << height_bits_};
  tile->own = intersection(bounds_, {position.x * side.x, position.y * side.y, side.x, side.y});
  const std::size_t cost = bytes_of(tile->own) + bookkeeping_bytes;
  require_memory("the pattern", static_cast<double>(bytes_ + cost), memory_);
  tile->memory.reset(static_cast<std::uint8_t*>(std::calloc(bytes_of(tile->own), 1)));
  if (!tile->memory) throw MemoryError("the system refused more memory");
  tile->pitch = grown(tile->own, range_).width;
  tile->corner = tile->memory.get() + range_ * tile->pitch + range_;
  bytes_ += cost;
  return *tiles_.emplace(position, std::move(tile)).first->second;
}

void ByteBoard::make_due(ByteTile& tile, const CellBox& cells) {
  if (is_empty(tile.due)) due_.push_back(&tile);
  tile.due = hull(tile.due, intersection(cells, tile.own));
}

void ByteBoard::copy_round(const ByteTile& source, const CellBox& cells, Cell shift) {
  const CellBox moved = translated(cells, shift.x, shift.y);
  const CellBox near = intersection(grown(moved, range_), bounds_);
  if (is_empty(near)) return;
  for (std::int64_t row = near.y >> height_bits_; row <= (end_y(near) - 1) >> height_bits_; ++row) {
    for (std::int64_t column = near.x >> width_bits_; column <= (end_x(near) - 1) >> width_bits_;
         ++column) {
      if (shift == Cell{} && column == source.own.x >> width_bits_ &&
          row == source.own.y >> height_bits_) {
        continue;
      }
      ByteTile& target = tile_at({column, row});
      const CellBox part = intersection(moved, grown(target.own, range_));
      copy_rows(source.at(part.x - shift.x, part.y - shift.y), source.pitch,
                target.at(part.x, part.y), target.pitch, part);
      target.filled = hull(target.filled, part);
      make_due(target, near);
    }
  }
}

/// Only rules of range 1 have such grids, so the cells on the edge go one by one.
void ByteBoard::spread_over_twists(const ByteTile& tile) {
  const CellBox& changed = tile.changed;
  std::vector<Cell> images;
  for (std::int64_t y = changed.y; y < end_y(changed); ++y) {
    const bool is_edge_row = y == 0 || y == grid_.height - 1;
    const std::int64_t stride = is_edge_row ? 1 : std::max<std::int64_t>(changed.width - 1, 1);
    for (std::int64_t x = changed.x; x < end_x(changed); x += stride) {
      images.clear();
      add_images(grid_, {x, y}, images);
      for (const Cell image : images) copy_round(tile, {x, y, 1, 1}, {image.x - x, image.y - y});
    }
  }
  for (const Cell corner : outside_corners(grid_)) {
    const Cell cell = joined_cell(grid_, corner).value_or(corner);
    if (!contains(changed, cell.x, cell.y)) continue;
    copy_round(tile, {cell.x, cell.y, 1, 1}, {corner.x - cell.x, corner.y - cell.y});
  }
}

void ByteBoard::spread(ByteTile& tile) {
  const CellBox near = grown(tile.changed, range_);
  tile.filled = hull(tile.filled, tile.changed);
  make_due(tile, near);
  if (contains(tile.own, near)) return;
  copy_round(tile, tile.changed, {});
  if (grid_.kind == Grid::Kind::plane || contains(bounds_, near)) return;
  if (!has_straight_edges(grid_)) return spread_over_twists(tile);
  // What lies near the start of a side is also read from beyond its end, and the other way round.
  const Cell first{end_x(near) > end_x(bounds_) ? -1 : 0, end_y(near) > end_y(bounds_) ? -1 : 0};
  const Cell last{near.x < bounds_.x ? 1 : 0, near.y < bounds_.y ? 1 : 0};
  for (std::int64_t down = first.y; down <= last.y; ++down) {
    for (std::int64_t across = first.x; across <= last.x; ++across) {
      if (across == 0 && down == 0) continue;
      copy_round(tile, tile.changed, {across * grid_.width, down * grid_.height});
    }
  }
}

const std::vector<ByteTile*>& ByteBoard::spread_changes() {
  if (bytes_ > 2 * bytes_after_drop_ + (1 << 18)) drop_empty_tiles();
  for (bool has_dropped = false; !changed_.empty();) {
    try {
      spread(*changed_.back());
      changed_.back()->changed = {};
      changed_.pop_back();
    } catch (const MemoryError&) {
      if (std::exchange(has_dropped, true)) throw;
      drop_empty_tiles();
    }
  }
  return due_;
}

void ByteBoard::note_changes() {
  for (ByteTile* tile : due_) {
    tile->due = {};
    if (is_empty(tile->changed)) continue;
    tile->population = -1;
    changed_.push_back(tile);
  }
  due_.clear();
}

void ByteBoard::drop_empty_tiles() {
  for (auto entry = tiles_.begin(); entry != tiles_.end();) {
    ByteTile& tile = *entry->second;
    const bool is_idle = is_empty(tile.due) && is_empty(tile.changed);
    if (is_idle) tile.filled = tile.occupied_in(tile.filled, kernel_);
    if (is_idle && is_empty(tile.filled)) {
      bytes_ -= bytes_of(tile.own) + bookkeeping_bytes;
      entry = tiles_.erase(entry);
    } else {
      ++entry;
    }
  }
  bytes_after_drop_ = bytes_;
}

}  // namespace swarlife
