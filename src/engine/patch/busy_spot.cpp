#include "engine/patch/busy_spot.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace swarlife {
namespace {

constexpr int window_side = 8;
constexpr int middle_cell = window_side + 1;  // Of the 3x3 cells in the window's corner.
constexpr std::int64_t longest_stay = 2048;

/// Beyond these a patch is quicker, and whole rows would not stay in the cache.
constexpr int most_cells_due = 30;
constexpr std::size_t most_row_entries = 1 << 18;

CellBox box_in_window(std::uint64_t cells) {
  if (cells == 0) return {};
  std::uint64_t columns = cells | cells >> 32;
  columns |= columns >> 16;
  columns = (columns | columns >> 8) & 0xff;
  const int left = std::countr_zero(columns);
  const int top = std::countr_zero(cells) / window_side;
  return {left, top, static_cast<int>(std::bit_width(columns)) - left,
          static_cast<int>(std::bit_width(cells) - 1) / window_side + 1 - top};
}

/// The box must lie in the window.
std::uint64_t cells_of(const CellBox& box) {
  if (is_empty(box)) return 0;
  const std::uint64_t first_column = 0x0101010101010101 & low_bits(window_side * box.height);
  return low_bits(box.width) * first_column << (window_side * box.y + box.x);
}

}  // namespace

BusySpot::BusySpot(const Diagram& diagram) : diagram_(&diagram) {
  for (const DiagramLevel& level : diagram.levels) {
    entries_ += level.next.size() / level.classes * diagram.states;
    reads_corners_ = reads_corners_ || (level.cell.dx != 0 && level.cell.dy != 0);
  }
}

void BusySpot::make_rows() {
  const std::vector<DiagramLevel>& levels = diagram_->levels;
  const auto states = static_cast<std::size_t>(diagram_->states);
  readers_.resize(states * states);
  rows_.reserve(entries_);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const DiagramLevel& level = levels[i];
    const std::size_t below = rows_.size() + level.next.size() / level.classes * states;
    for (std::size_t row = 0; row < level.next.size(); row += level.classes) {
      for (std::size_t state = 0; state < states; ++state) {
        const std::uint32_t next = level.next[row + level.class_of[state]];
        rows_.push_back(i + 1 < levels.size() ? below + next / levels[i + 1].classes * states
                                              : next);
      }
    }
  }
}

BusySpot::Cells BusySpot::readers_of(Cells changed) const {
  const Cells across = changed | changed << 1 | changed >> 1;
  const Cells middle = reads_corners_ ? across : changed;
  return across | middle << window_side | middle >> window_side;
}

// To most of its neighbours an ant that is leaving looks like the colour that it leaves.
BusySpot::Cells BusySpot::readers_of(std::size_t before, std::size_t after) {
  std::uint32_t& readers = readers_[before * diagram_->states + after];
  if (readers != 0) return readers;
  readers = 1 << middle_cell;
  for (const DiagramLevel& level : diagram_->levels) {
    if (level.class_of[before] != level.class_of[after])
      readers |= 1 << (middle_cell - level.cell.dy * window_side - level.cell.dx);
  }
  return readers;
}

template <std::size_t Levels>
BusySpot::Stay BusySpot::stay_in(ByteTile& tile, const Window& window, std::int64_t most) {
  const std::ptrdiff_t pitch = tile.pitch;
  std::array<std::ptrdiff_t, Levels> offsets{};
  for (std::size_t i = 0; i < Levels; ++i)
    offsets[i] = diagram_->levels[i].cell.dy * pitch + diagram_->levels[i].cell.dx;
  const std::uint32_t* const rows = rows_.data();
  const auto cell_at = [&, origin = tile.at(0, 0),
                        first = window.corner.y * pitch + window.corner.x](unsigned bit) {
    return origin + (first + bit / window_side * pitch + bit % window_side);
  };
  Stay stay;
  for (Cells due = window.due;;) {
    std::array<std::uint8_t, 64> states;
    stay.changed = 0;
    for (; due != 0; due &= due - 1) {
      const auto bit = static_cast<unsigned>(std::countr_zero(due));
      const std::uint8_t* const cell = cell_at(bit);
      std::size_t row = 0;
      for (const std::ptrdiff_t offset : offsets) row = rows[row + cell[offset]];
      states[bit] = static_cast<std::uint8_t>(row);
      stay.changed |= Cells{row != *cell} << bit;
    }
    for (Cells left = stay.changed; left != 0; left &= left - 1) {
      const int bit = std::countr_zero(left);
      const std::uint8_t before = std::exchange(*cell_at(bit), states[bit]);
      due |= std::rotl(readers_of(before, states[bit]), bit - middle_cell);
    }
    stay.ever_changed |= stay.changed;
    if (++stay.generations == most || stay.changed == 0 || (stay.changed & ~window.inner) != 0) {
      return stay;
    }
  }
}

std::int64_t BusySpot::follow(ByteTile& tile, std::int64_t most) {
  static constexpr std::array by_levels{
      &BusySpot::stay_in<1>, &BusySpot::stay_in<2>, &BusySpot::stay_in<3>,
      &BusySpot::stay_in<4>, &BusySpot::stay_in<5>, &BusySpot::stay_in<6>,
      &BusySpot::stay_in<7>, &BusySpot::stay_in<8>, &BusySpot::stay_in<9>};
  const auto fits = [](const CellBox& box) {
    return std::max(box.width, box.height) <= window_side;
  };
  CellBox near = tile.due;
  if (!fits(near) || near.width * near.height > most_cells_due || entries_ > most_row_entries) {
    return 0;
  }
  if (rows_.empty()) make_rows();
  most = std::min(most, longest_stay);
  const auto stay_in_window = by_levels.at(diagram_->levels.size() - 1);
  Cells due = cells_of({0, 0, near.width, near.height});
  for (std::int64_t done = 0;;) {
    const Cell inset{(window_side - near.width) / 2, (window_side - near.height) / 2};
    const Cell corner{near.x - inset.x, near.y - inset.y};
    const CellBox own =
        intersection(translated(tile.own, -corner.x, -corner.y), {0, 0, window_side, window_side});
    const Window window{corner, due << (window_side * inset.y + inset.x),
                        cells_of({own.x + 1, own.y + 1, own.width - 2, own.height - 2})};
    const Stay stay = (this->*stay_in_window)(tile, window, most - done);
    done += stay.generations;
    const CellBox within = box_in_window(stay.changed);
    tile.changed = stay.changed != 0 ? translated(within, corner.x, corner.y) : CellBox{};
    tile.filled =
        hull(tile.filled, translated(box_in_window(stay.ever_changed), corner.x, corner.y));
    tile.population = -1;
    near = grown(tile.changed, 1);
    if (stay.changed == 0 || done == most || !contains(tile.own, near) || !fits(near)) return done;
    due = readers_of(stay.changed >> (within.y * window_side + within.x) << middle_cell);
  }
}

}  // namespace swarlife
