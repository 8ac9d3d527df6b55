#include "engine/patch/busy_spot.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace swarlife {
namespace {

constexpr int window_side = 8;
constexpr std::int64_t longest_stay = 2048;

/// Beyond these a patch is quicker, and whole rows would not stay in the cache.
constexpr int most_cells_due = 30;
constexpr std::size_t most_row_entries = 1 << 18;

CellBox box_in_window(std::uint64_t cells) {
  std::uint64_t columns = cells | cells >> 32;
  columns |= columns >> 16;
  columns = (columns | columns >> 8) & 0xff;
  const int left = std::countr_zero(columns);
  const int top = std::countr_zero(cells) / window_side;
  return {left, top, static_cast<int>(std::bit_width(columns)) - left,
          static_cast<int>(std::bit_width(cells) - 1) / window_side + 1 - top};
}

}  // namespace

void BusySpot::prepare(std::ptrdiff_t pitch) {
  const std::vector<DiagramLevel>& levels = diagram_->levels;
  const auto states = static_cast<std::uint32_t>(diagram_->states);
  std::size_t entries = 0;
  for (const DiagramLevel& level : levels) entries += level.next.size() / level.classes * states;
  if (entries > most_row_entries) {
    pitch_ = pitch;
    return;
  }
  for (std::size_t i = rows_.size(); i < levels.size(); ++i) {
    const DiagramLevel& level = levels[i];
    std::vector<std::uint32_t> rows;
    for (std::size_t row = 0; row < level.next.size(); row += level.classes) {
      for (std::uint32_t state = 0; state < states; ++state) {
        const std::uint32_t next = level.next[row + level.class_of[state]];
        rows.push_back(i + 1 < levels.size() ? next / levels[i + 1].classes * states : next);
      }
    }
    rows_.push_back(std::move(rows));
    reads_corners_ = reads_corners_ || (level.cell.dx != 0 && level.cell.dy != 0);
  }
  reads_.resize(levels.size());
  for (std::size_t i = 0; i < levels.size(); ++i) {
    reads_[i] = {levels[i].cell.dy * pitch + levels[i].cell.dx, rows_[i].data()};
  }
  pitch_ = pitch;
}

BusySpot::Cells BusySpot::readers_of(Cells changed) const {
  const Cells across = changed | changed << 1 | changed >> 1;
  const Cells middle = reads_corners_ ? across : changed;
  return across | middle << window_side | middle >> window_side;
}

/// Returns the cells that changed.
BusySpot::Cells BusySpot::step(std::uint8_t* corner, Cells due) const {
  // Four at a time, so that their chains of look-ups overlap. The last is repeated to fill up.
  constexpr int at_once = 4;
  std::array<std::uint8_t*, 64> cells;
  std::array<std::uint8_t, 64> states;
  std::array<std::uint8_t, 64> bits;
  int count = 0;
  for (int bit = 0; due != 0;) {
    std::array<std::uint32_t, at_once> rows{};
    for (int i = 0; i < at_once; ++i, due &= due - 1) {
      bit = due != 0 ? std::countr_zero(due) : bit;
      bits[count + i] = static_cast<std::uint8_t>(bit);
      cells[count + i] = corner + (bit >> 3) * pitch_ + (bit & 7);
    }
    for (const auto& [offset, next] : reads_) {
      for (int i = 0; i < at_once; ++i) rows[i] = next[rows[i] + cells[count + i][offset]];
    }
    for (int i = 0; i < at_once; ++i) states[count++] = static_cast<std::uint8_t>(rows[i]);
  }
  Cells changed = 0;
  for (int i = 0; i < count; ++i) {
    changed |= Cells{*cells[i] != states[i]} << bits[i];
    *cells[i] = states[i];
  }
  return changed;
}

std::int64_t BusySpot::follow(ByteTile& tile, std::int64_t most) {
  const CellBox first = tile.due;
  if (std::max(first.width, first.height) > window_side ||
      first.width * first.height > most_cells_due) {
    return 0;
  }
  if (tile.pitch != pitch_) prepare(tile.pitch);
  if (reads_.empty()) return 0;
  Cell corner{first.x, first.y};
  Cells due = low_bits(first.width) * (0x0101010101010101 & low_bits(window_side * first.height));
  CellBox filled = tile.filled;
  for (std::int64_t done = 1;; ++done) {
    const Cells changed = step(tile.at(corner.x, corner.y), due);
    const CellBox within = changed != 0 ? box_in_window(changed) : CellBox{};
    const CellBox box = translated(within, corner.x, corner.y);
    const CellBox near = grown(box, 1);
    filled = hull(filled, box);
    if (changed == 0 || done == std::min(most, longest_stay) || !contains(tile.own, near) ||
        std::max(near.width, near.height) > window_side) {
      tile.changed = changed != 0 ? box : CellBox{};
      tile.filled = filled;
      tile.population = -1;
      return done;
    }
    corner = {near.x, near.y};
    due = readers_of(changed >> (within.y * window_side + within.x) << (window_side + 1));
  }
}

}  // namespace swarlife
