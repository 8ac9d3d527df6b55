#include "experiments/body.hpp"

#include <algorithm>
#include <utility>

#include "support/budget.hpp"
#include "swarlife/rule.hpp"

namespace swarlife::inline experiments {

CellBox box_around(std::span<const CellState> cells) {
  CellBox box;
  for (const CellState& cell : cells) box = hull(box, CellBox{cell.x, cell.y, 1, 1});
  return box;
}

void append_moved(CellList& list, std::span<const CellState> cells, Cell offset) {
  for (const auto& [x, y, state] : cells) list.push_back({x + offset.x, y + offset.y, state});
}

CellList listed_cells(const Pattern& pattern, const Rule& rule) {
  return (rule.has_marks() ? pattern.live() : pattern).cell_states();
}

Pattern at_origin(const Pattern& pattern) {
  const Box box = pattern.bounding_box().value_or(Box{});
  return pattern.translated(-box.x, -box.y);
}

Box even_cornered(const Box& box) {
  return {box.x & ~1, box.y & ~1, box.width + (box.x & 1), box.height + (box.y & 1)};
}

Body::Body(CellList cells, int reach, std::uint64_t memory)
    : cells_(std::move(cells)), box_(box_around(cells_)) {
  if (cells_.empty()) return;
  reached_box_ = grown(box_, reach);
  require_memory(
      "the map of a pattern's surroundings",
      static_cast<double>(reached_box_.width) * static_cast<double>(reached_box_.height) / 8,
      memory);
  reached_.resize(reached_box_.width * reached_box_.height);
  for (const CellState& cell : cells_) {
    for (std::int64_t y = cell.y - reach; y <= cell.y + reach; ++y) {
      const auto first = static_cast<std::ptrdiff_t>(index_of({cell.x - reach, y}));
      std::fill_n(reached_.begin() + first, 2 * reach + 1, true);
    }
  }
}

std::size_t Body::bytes() const {
  return sizeof(Body) + cells_.capacity() * sizeof(CellState) + reached_.size() / 8;
}

bool Body::reaches(const Body& other, Cell offset) const {
  return overlap(reached_box_, translated(other.box_, offset)) &&
         std::ranges::any_of(other.cells_, [&](const CellState& cell) {
           return reaches(Cell{cell.x, cell.y} + offset);
         });
}

std::vector<Cell> Body::reached_cells() const {
  std::vector<Cell> cells;
  for (std::int64_t y = reached_box_.y; y < end_y(reached_box_); ++y) {
    for (std::int64_t x = reached_box_.x; x < end_x(reached_box_); ++x) {
      if (reached_[index_of({x, y})]) cells.push_back({x, y});
    }
  }
  return cells;
}

}  // namespace swarlife::inline experiments
