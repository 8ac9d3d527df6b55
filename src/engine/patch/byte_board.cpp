#include "engine/patch/byte_board.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "pattern/tree.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// Tiles are long against the range, so that halos cost little. One may span a short side whole.
int tile_bits(int range, std::int64_t side, bool small) {
  if (small) return block_level;
  const auto usual = std::clamp<std::int64_t>(std::bit_ceil(6U * range + 32), 64, 2048);
  return std::bit_width<std::uint64_t>((side != 0 && side <= 2 * usual ? 2 * usual : usual) - 1);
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
      joins_(grid_, settings.rule.range()),
      range_(settings.rule.range()),
      width_bits_(tile_bits(range_, grid_.width, settings.eager)),
      height_bits_(tile_bits(range_, grid_.height, settings.eager)),
      memory_(settings.memory),
      tiles_(settings.memory) {}

std::size_t ByteBoard::bytes_of(const CellBox& own) const {
  const CellBox whole = grown(own, range_);
  return whole.width * whole.height + byte_slack;
}

void ByteBoard::set_aside(std::uint64_t bytes) {
  tiles_.set_memory_aside(cell_bytes_ + bytes);
  set_aside_ = bytes;
}

ByteTile& ByteBoard::tile_at(Cell position) {
  if (ByteTile* tile = tiles_.find(position)) return *tile;
  const Cell side{std::int64_t{1} << width_bits_, std::int64_t{1} << height_bits_};
  const CellBox own =
      intersection(joins_.bounds(), {position.x * side.x, position.y * side.y, side.x, side.y});
  tiles_.set_memory_aside(cell_bytes_ + bytes_of(own) + set_aside_);
  ByteTile::Memory memory{static_cast<std::uint8_t*>(std::calloc(bytes_of(own), 1)), std::free};
  if (!memory) throw MemoryError("the system refused more memory");
  ByteTile& tile = tiles_.create(position, false);
  tile.own = own;
  tile.pitch = grown(own, range_).width;
  tile.corner = memory.get() + range_ * tile.pitch + range_;
  tile.memory = std::move(memory);
  cell_bytes_ += bytes_of(own);
  return tile;
}

void ByteBoard::make_due(ByteTile& tile, const CellBox& cells) {
  if (is_empty(tile.due)) due_.push_back(&tile);
  tile.due = hull(tile.due, intersection(cells, tile.own));
}

void ByteBoard::copy_round(const ByteTile& source, const CellBox& cells, Cell shift) {
  const CellBox moved = translated(cells, shift.x, shift.y);
  const CellBox near = intersection(grown(moved, range_), joins_.bounds());
  if (is_empty(near)) return;
  for (std::int64_t row = near.y >> height_bits_; row <= (end_y(near) - 1) >> height_bits_; ++row) {
    for (std::int64_t column = near.x >> width_bits_; column <= (end_x(near) - 1) >> width_bits_;
         ++column) {
      if (shift == Cell{} && source.position == Cell{column, row}) continue;
      ByteTile& target = tile_at({column, row});
      const CellBox part = intersection(moved, grown(target.own, range_));
      copy_rows(source.at(part.x - shift.x, part.y - shift.y), source.pitch,
                target.at(part.x, part.y), target.pitch, part);
      target.filled = hull(target.filled, part);
      make_due(target, near);
    }
  }
}

void ByteBoard::spread(ByteTile& tile) {
  const CellBox near = grown(tile.changed, range_);
  tile.filled = hull(tile.filled, tile.changed);
  make_due(tile, near);
  if (contains(tile.own, near)) return;
  copy_round(tile, tile.changed, {});
  if (!joins_.touch(tile.changed)) return;
  joins_.for_each_part(
      tile.changed, [](Cell) { return true; },
      [&](const CellBox& part, Cell shift) { copy_round(tile, part, shift); });
}

const std::vector<ByteTile*>& ByteBoard::spread_changes() {
  if (bytes() > 2 * bytes_after_drop_ + (1 << 18)) drop_empty_tiles();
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
  std::vector<ByteTile*> empty;
  for (ByteTile* tile : tiles_) {
    if (!is_empty(tile->due) || !is_empty(tile->changed)) continue;
    tile->filled = tile->occupied_in(tile->filled, kernel_);
    if (is_empty(tile->filled)) empty.push_back(tile);
  }
  for (ByteTile* tile : empty) {
    cell_bytes_ -= bytes_of(tile->own);
    tiles_.release(*tile);
  }
  bytes_after_drop_ = bytes();
}

}  // namespace swarlife
