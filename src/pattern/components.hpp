#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "support/disjoint_sets.hpp"
#include "swarlife/pattern.hpp"

namespace swarlife {

/// Cells of one row, from a first to a last column.
struct Stretch {
  std::int64_t y;
  std::int64_t first;
  std::int64_t last;
};

/// Numbers the groups of cells that are joined by steps of at most `distance` along both axes. The
/// cells are added in reading order, and none within a stretch may be further from the next.
class Stretches {
 public:
  explicit Stretches(std::int64_t distance) : distance_(distance) {}

  void reserve(std::size_t count) { list_.reserve(count); }

  void add(const Stretch& stretch) {
    if (!list_.empty() && list_.back().y == stretch.y &&
        stretch.first - list_.back().last <= distance_) {
      list_.back().last = stretch.last;
    } else {
      list_.push_back(stretch);
    }
  }

  [[nodiscard]] const Stretch& operator[](std::size_t index) const { return list_[index]; }

  /// The group of each stretch.
  [[nodiscard]] DisjointSets::Numbering groups() const;

  /// Appends each cell to list_for(the index of its stretch). The cells are in reading order.
  template <class ListFor>
  void deal(std::span<const CellState> cells, ListFor list_for) const {
    std::size_t i = 0;
    for (const CellState& cell : cells) {
      while (list_[i].y != cell.y || list_[i].last < cell.x) ++i;
      list_for(i).push_back(cell);
    }
  }

 private:
  std::int64_t distance_;
  std::vector<Stretch> list_;
};

/// As components(), of cells in reading order. Each result is in that order too.
std::vector<std::vector<CellState>> components_of(std::span<const CellState> cells,
                                                  std::int64_t distance);

}  // namespace swarlife
