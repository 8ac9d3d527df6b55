#include "engine/patch/busy_spot.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace swarlife {
namespace {

constexpr int window_side = 8;
constexpr int middle_cell = window_side + 1;  // Of the 3x3 cells in the window's corner.

/// Due cells keep off the window's rim, so that it holds their readers.
constexpr int widest_spot = window_side - 2;
constexpr CellBox inner_window{1, 1, widest_spot, widest_spot};

constexpr std::int64_t longest_stay = 4096;
constexpr int outcome_bits = 12;
constexpr int neighbourhood_places = 9;
constexpr int middle_place = neighbourhood_places / 2;

/// Where tiles meet, the spot runs on a copy of so many cells across.
constexpr int crossing_side = 16;

struct Write {
  std::uint8_t* cell;
  std::uint8_t state;
};

int place_of(Offset cell) { return middle_place + 3 * cell.dy + cell.dx; }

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
  const std::uint64_t first_column = 0x0101010101010101 & low_bits(window_side * box.height);
  return low_bits(box.width) * first_column << (window_side * box.y + box.x);
}

bool is_a_spot(const CellBox& box) {
  return !is_empty(box) && std::max(box.width, box.height) <= widest_spot;
}

}  // namespace

CellBox BusySpot::Spot::box() const { return translated(box_in_window(due), corner); }

BusySpot::BusySpot(const Diagram& diagram) : diagram_(&diagram) {
  double neighbourhoods = diagram.states;
  for (const DiagramLevel& level : diagram.levels) {
    if (place_of(level.cell) != middle_place) neighbourhoods *= level.classes;
    reads_corners_ = reads_corners_ || (level.cell.dx != 0 && level.cell.dy != 0);
  }
  has_short_keys_ = neighbourhoods < 0x1p63;
}

// The cell's state and its neighbours' classes are the digits of a number, which starts at 1. The
// key is that times an odd factor. No two are then equal, none is 0, and their top bits are a hash.
void BusySpot::make_terms() {
  std::uint64_t unit = 0x9e3779b97f4a7c15;
  terms_.resize(neighbourhood_places);
  for (int state = 0; state < diagram_->states; ++state)
    terms_[middle_place][state] = (1 + state) * unit;
  unit *= diagram_->states;
  for (const DiagramLevel& level : diagram_->levels) {
    if (place_of(level.cell) == middle_place) continue;
    for (int state = 0; state < diagram_->states; ++state)
      terms_[place_of(level.cell)][state] = level.class_of[state] * unit;
    unit *= level.classes;
  }
  outcomes_.resize(1 << outcome_bits);
}

// To most of its neighbours an ant that is leaving looks like the colour that it leaves.
[[gnu::noinline]] BusySpot::Outcome BusySpot::outcome_of(Neighbourhood cells,
                                                         std::uint64_t key) const {
  const std::uint8_t before = cells.at(0, 0);
  const std::uint8_t after = diagram_->next(cells);
  std::uint32_t readers = before != after ? 1 << middle_cell : 0;
  for (const DiagramLevel& level : diagram_->levels) {
    if (level.class_of[before] != level.class_of[after])
      readers |= 1 << (middle_cell - level.cell.dy * window_side - level.cell.dx);
  }
  return {key, readers, after};
}

template <bool ReadsCorners>
[[gnu::flatten]] CellBox BusySpot::stay_in(const ByteTile& tile, const CellBox& area, Spot& spot) {
  const std::ptrdiff_t pitch = tile.pitch;
  const Terms* const terms = terms_.data();
  Outcome* const outcomes = outcomes_.data();
  const auto outcome_at = [=, this](const std::uint8_t* cell) {
    const std::uint8_t* const above = cell - pitch;
    const std::uint8_t* const below = cell + pitch;
    std::uint64_t key = terms[1][above[0]] + terms[3][cell[-1]] + terms[4][cell[0]] +
                        terms[5][cell[1]] + terms[7][below[0]];
    if (ReadsCorners)
      key += terms[0][above[-1]] + terms[2][above[1]] + terms[6][below[-1]] + terms[8][below[1]];
    Outcome& outcome = outcomes[key >> (64 - outcome_bits)];
    if (outcome.key != key) [[unlikely]] {
      outcome = outcome_of({cell, pitch}, key);
    }
    return outcome;
  };
  auto [corner, due, left] = spot;
  CellBox windows;
  while (left > 0) {
    const CellBox within = box_in_window(due);
    if (!is_a_spot(within) || !contains(area, translated(within, corner))) break;
    const Cell inset{(window_side - within.width) / 2, (window_side - within.height) / 2};
    const Cell move = top_left(within) - inset;
    due = std::rotr(due, static_cast<int>(move.y * window_side + move.x));
    corner = corner + move;
    const CellBox inner = intersection(translated(area, -corner), inner_window);
    windows = hull(windows, translated(inner, corner));
    const Cells outer = ~cells_of(inner);
    std::uint8_t* const cells = tile.corner;
    const std::ptrdiff_t first = (corner.y - tile.own.y) * pitch + corner.x - tile.own.x;
    do {
      std::array<Write, widest_spot * widest_spot> writes;
      auto* write = writes.data();
      for (Cells rest = std::exchange(due, 0); rest != 0; rest &= rest - 1) {
        const auto bit = static_cast<unsigned>(std::countr_zero(rest));
        std::uint8_t* const cell = cells + (first + bit / window_side * pitch + bit % window_side);
        const Outcome outcome = outcome_at(cell);
        *write++ = {cell, outcome.state};
        due |= std::rotl(Cells{outcome.readers}, static_cast<int>(bit) - middle_cell);
      }
      for (const auto& [cell, state] : std::span(writes.data(), write)) *cell = state;
    } while (--left > 0 && due != 0 && (due & outer) == 0);
  }
  spot = {corner, due, left};
  return windows;
}

std::int64_t BusySpot::follow(ByteBoard& board, ByteTile& first, std::int64_t most) {
  if (!has_short_keys_ || !is_a_spot(first.due)) return 0;
  if (terms_.empty()) make_terms();
  most = std::min(most, longest_stay);
  Spot spot{top_left(first.due), cells_of({0, 0, first.due.width, first.due.height}), most};
  const auto stay = reads_corners_ ? &BusySpot::stay_in<true> : &BusySpot::stay_in<false>;
  std::array<std::uint8_t, crossing_side * crossing_side> cells;
  ByteTile crossing;
  crossing.corner = cells.data();
  crossing.pitch = crossing_side;
  CellBox box = first.due;
  for (; spot.generations_left > 0 && is_a_spot(box); box = spot.box()) {
    // No halo holds the cells within a tile's rim.
    ByteTile* const tile = board.tile_with(top_left(box));
    if (tile != nullptr && contains(tile->own, grown(box, 1))) {
      tile->note_edit((this->*stay)(*tile, grown(tile->own, -1), spot));
      continue;
    }
    const Cell middle = middle_of(box);
    crossing.own = grown(CellBox{middle.x, middle.y, 0, 0}, crossing_side / 2);
    if (!board.copy_out(crossing)) break;
    board.copy_in(crossing, (this->*stay)(crossing, grown(crossing.own, -1), spot));
  }
  if (spot.generations_left == most) return 0;
  first.due = {};
  board.note_change(box);
  return most - spot.generations_left;
}

}  // namespace swarlife
