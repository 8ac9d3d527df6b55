#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "support/moves.hpp"
#include "swarlife/pattern.hpp"

namespace swarlife::inline experiments {

/// The cells of a small pattern that are not 0, row by row.
using CellList = std::vector<CellState>;

CellBox box_around(std::span<const CellState> cells);

void append_moved(CellList& list, std::span<const CellState> cells, Cell offset);

/// The cells that count, so without marks.
CellList listed_cells(const Pattern& pattern, const Rule& rule);

/// Moved so that its box starts at (0, 0).
Pattern at_origin(const Pattern& pattern);

/// Grown up and to the left until its corner's coordinates are even.
Box even_cornered(const Box& box);

/// Some cells, and a bitmap of every place within `reach` of one.
class Body {
 public:
  /// Throws MemoryError if the bitmap is past `memory`.
  Body(CellList cells, int reach, std::uint64_t memory);

  [[nodiscard]] const CellList& cells() const { return cells_; }
  [[nodiscard]] const CellBox& box() const { return box_; }
  [[nodiscard]] const CellBox& reached_box() const { return reached_box_; }
  [[nodiscard]] std::size_t bytes() const;

  [[nodiscard]] bool reaches(Cell cell) const {
    return contains(reached_box_, cell.x, cell.y) && reached_[index_of(cell)];
  }

  /// Whether it reaches a cell of `other`, once that is moved by `offset`.
  [[nodiscard]] bool reaches(const Body& other, Cell offset) const;

  /// Row by row.
  [[nodiscard]] std::vector<Cell> reached_cells() const;

 private:
  [[nodiscard]] std::size_t index_of(Cell cell) const {
    return (cell.y - reached_box_.y) * reached_box_.width + cell.x - reached_box_.x;
  }

  CellList cells_;
  CellBox box_;
  CellBox reached_box_;
  std::vector<bool> reached_;
};

}  // namespace swarlife::inline experiments
