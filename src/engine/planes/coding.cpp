#include "engine/planes/coding.hpp"

#include <bit>
#include <vector>

#include "engine/tiles/joins.hpp"
#include "rule/marks.hpp"
#include "support/moves.hpp"

namespace swarlife {
namespace {

Pattern images_of(const Pattern& cells, const Grid& grid) {
  if (!is_bounded(grid) || grid.kind == Grid::Kind::plane) return {};
  std::vector<Cell> images;
  Joins joins(grid, 1);
  for (const Cell cell : cells.cells()) {
    joins.for_each_part(
        {cell.x, cell.y, 1, 1}, [](Cell) { return true; },
        [&](const CellBox&, Cell shift) { images.push_back(cell + shift); });
  }
  return Pattern::from_cells(images);
}

}  // namespace

PlaneCoding::PlaneCoding(const Rule& rule)
    : states_(rule.states()), decay_(rule.has_marks() ? 0 : states_ - 2) {}

int PlaneCoding::planes() const {
  return decay_ == 0 ? mark_planes : static_cast<int>(std::bit_width(decay_));
}

int PlaneCoding::layers() const { return static_cast<int>(std::bit_width(states_ - 1)); }

RowOfStates PlaneCoding::complement(const RowOfStates& numbers, std::uint32_t cells) const {
  RowOfStates difference{};
  std::uint32_t borrow = 0;
  for (int bit = 0; bit < layers(); ++bit) {
    const std::uint32_t total = 0 - (states_ >> bit & 1);
    difference[bit] = (total ^ numbers[bit] ^ borrow) & cells;
    borrow = (~total & (numbers[bit] | borrow)) | (numbers[bit] & borrow);
  }
  return difference;
}

void PlaneCoding::add(const RowOfStates& states, PlaneTile& tile, int y) const {
  std::uint32_t alive = states[0];
  RowOfStates bits{};
  if (decay_ == 0) {
    bits[wall] = states[1] & states[2];
    bits[marked] = (states[0] & states[1]) | (states[2] & ~states[1]);
    bits[never_died] = states[0] & states[2];
    bits[was_alive] = states[0] | states[1];
  } else {
    std::uint32_t dying = 0;
    for (int bit = 1; bit < layers(); ++bit) dying |= states[bit];
    alive &= ~dying;
    bits = complement(states, dying);
  }
  for (Square& phase : tile.alive) phase.row(y) |= alive;
  for (int plane = 0; plane < planes(); ++plane) tile.planes[plane].row(y) |= bits[plane];
}

RowOfStates PlaneCoding::states(const PlaneTile& tile, int phase, int y) const {
  const std::uint32_t alive = tile.alive[phase].row(y) & tile.on_grid->row(y);
  RowOfStates bits{};
  std::uint32_t any = 0;
  for (int plane = 0; plane < planes(); ++plane) any |= bits[plane] = tile.planes[plane].row(y);
  if (decay_ != 0) {
    RowOfStates states = complement(bits, any);
    states[0] |= alive;
    return states;
  }
  const std::uint32_t envelope = bits[was_alive] & ~bits[marked] & ~alive;
  const std::uint32_t in_state_3 = bits[marked] & alive & ~bits[never_died];
  return {alive, envelope | in_state_3 | bits[wall], (bits[marked] & ~in_state_3) | bits[wall]};
}

Square PlaneCoding::occupied(const PlaneTile& tile, int phase) const {
  Square cells = tile.alive[phase];
  for (int plane = 0; plane < (decay_ == 0 ? int{beside_wall} : planes()); ++plane) {
    for (std::size_t i = 0; i < cells.words.size(); ++i) {
      cells.words[i] |= tile.planes[plane].words[i];
    }
  }
  for (std::size_t i = 0; i < cells.words.size(); ++i) cells.words[i] &= tile.on_grid->words[i];
  return cells;
}

Pattern cells_beside_walls(const Pattern& walls, const Rule& rule) {
  if (walls.empty()) return {};
  const Pattern seen = walls | images_of(walls, rule.grid());
  Pattern beside;
  for (int place = 0; place < tile_places; ++place) {
    const int dx = place % 3 - 1;
    const int dy = place / 3 - 1;
    if ((wall_reach(rule) & neighbour_bit(dx, dy)) != 0)
      beside = beside | seen.translated(-dx, -dy);
  }
  return beside;
}

}  // namespace swarlife
