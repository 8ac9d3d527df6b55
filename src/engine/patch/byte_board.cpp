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

/// `cells` are the target's, and lie `shift` beyond the source's.
void copy_cells(const ByteTile& source, ByteTile& target, const CellBox& cells, Cell shift = {}) {
  const std::uint8_t* const from = source.at(cells.x - shift.x, cells.y - shift.y);
  std::uint8_t* const to = target.at(cells.x, cells.y);
  const std::ptrdiff_t from_pitch = source.pitch;
  const std::ptrdiff_t to_pitch = target.pitch;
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
  return Pages::rounded(whole.width * whole.height + byte_slack);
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
  const std::size_t bytes = bytes_of(own);
  tiles_.set_memory_aside(cell_bytes_ + bytes + set_aside_);
  const bool is_large = bytes >= Pages::huge_page;
  std::vector<std::uint8_t> small_memory(is_large ? 0 : bytes);
  Pages large_memory;
  if (is_large) {
    large_memory = Pages(bytes);
    large_memory.populate(0, bytes);
  }
  ByteTile& tile = tiles_.create(position, false);
  tile.own = own;
  tile.pitch = grown(own, range_).width;
  tile.corner = (is_large ? large_memory.as<std::uint8_t>() : small_memory.data()) +
                range_ * tile.pitch + range_;
  tile.small_memory = std::move(small_memory);
  tile.large_memory = std::move(large_memory);
  cell_bytes_ += bytes;
  return tile;
}

void ByteBoard::take_change(ByteTile& tile, const CellBox& cells, const CellBox& near,
                            unsigned member) {
  awake_.wake(tile, member);
  while (member != Awake::alone && tile.is_locked.exchange(true, std::memory_order_acquire)) {
    relax_cpu();
  }
  tile.filled = hull(tile.filled, cells);
  tile.due = hull(tile.due, intersection(near, tile.own));
  tile.is_locked.store(false, std::memory_order_release);
}

bool ByteBoard::for_each_position(const CellBox& cells, const auto& visit) const {
  if (is_empty(cells)) return true;
  const Cell last{(end_x(cells) - 1) >> width_bits_, (end_y(cells) - 1) >> height_bits_};
  for (std::int64_t row = cells.y >> height_bits_; row <= last.y; ++row) {
    for (std::int64_t column = cells.x >> width_bits_; column <= last.x; ++column) {
      if (!visit(Cell{column, row})) return false;
    }
  }
  return true;
}

// Each cell of a halo has one source, so threads never write the same byte.
bool ByteBoard::copy_round(const ByteTile& source, const CellBox& cells, Cell shift,
                           unsigned member) {
  const CellBox moved = translated(cells, shift);
  const CellBox near = intersection(grown(moved, range_), joins_.bounds());
  return for_each_position(near, [&](Cell position) {
    if (shift == Cell{} && source.position == position) return true;
    ByteTile* const target = member == Awake::alone ? &tile_at(position) : tiles_.find(position);
    if (target == nullptr) return false;
    const CellBox part = intersection(moved, grown(target->own, range_));
    copy_cells(source, *target, part, shift);
    take_change(*target, part, near, member);
    return true;
  });
}

bool ByteBoard::copy_out(ByteTile& copy) const {
  return contains(joins_.bounds(), copy.own) && for_each_position(copy.own, [&](Cell position) {
           const ByteTile* const tile = tiles_.find(position);
           if (tile != nullptr) copy_cells(*tile, copy, intersection(copy.own, tile->own));
           return tile != nullptr;
         });
}

void ByteBoard::copy_in(const ByteTile& copy, const CellBox& cells) {
  for_each_position(grown(cells, range_), [&](Cell position) {
    ByteTile& tile = *tiles_.find(position);
    const CellBox part = intersection(cells, grown(tile.own, range_));
    copy_cells(copy, tile, part);
    tile.note_edit(part);
    return true;
  });
}

void ByteBoard::note_change(ByteTile& tile, const CellBox& own_cells) {
  awake_.wake(tile);
  tile.changed = hull(tile.changed, own_cells);
}

void ByteBoard::note_change(const CellBox& cells) {
  for_each_position(intersection(cells, joins_.bounds()), [&](Cell position) {
    if (ByteTile* const tile = tiles_.find(position))
      note_change(*tile, intersection(cells, tile->own));
    return true;
  });
}

bool ByteBoard::spread(ByteTile& tile, unsigned member) {
  if (is_empty(tile.changed)) return true;
  const CellBox near = grown(tile.changed, range_);
  take_change(tile, tile.changed, near, member);
  bool is_done = contains(tile.own, near) || copy_round(tile, tile.changed, {}, member);
  if (is_done && joins_.touch(tile.changed)) {
    if (member != Awake::alone && !has_straight_edges(grid_)) return false;
    joins_.for_each_part(
        tile.changed, [](Cell) { return true; },
        [&](const CellBox& part, Cell shift) {
          is_done = is_done && copy_round(tile, part, shift, member);
        });
  }
  if (is_done) tile.changed = {};
  return is_done;
}

PatchWork ByteBoard::spread_changes() {
  const auto spread_all = [&] {
    awake_.spread([&](ByteTile& tile, unsigned member) { return spread(tile, member); });
  };
  if (bytes() > 2 * bytes_after_drop_ + (1 << 18)) drop_empty_tiles();
  try {
    spread_all();
  } catch (const MemoryError&) {
    drop_empty_tiles();
    spread_all();
  }
  workloads_.assign(awake_.members(), {});
  const auto has_cells_due = [&](const ByteTile& tile, unsigned member) {
    if (is_empty(tile.due)) return false;
    const CellBox window = grown(tile.due, range_ / 2);
    const auto cells = static_cast<double>(whole_vectors(window.width) * window.height);
    workloads_[member].add({cells, cells, {tile.due.width, tile.due.height}});
    return true;
  };
  awake_.sift(has_cells_due, [](const ByteTile& /*tile*/) {});
  for (unsigned member = 1; member < awake_.members(); ++member)
    workloads_[0].add(workloads_[member]);
  return workloads_[0];
}

void ByteBoard::drop_empty_tiles() {
  std::vector<ByteTile*> empty;
  for (ByteTile* tile : tiles_) {
    if (tile->is_awake) continue;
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
