#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pattern/tree.hpp"
#include "swarlife/geometry.hpp"

namespace swarlife {

struct RowSquare {
  std::int64_t column;
  NodeId id;
};

/// Walks any quadtree in reading order. It holds one row of squares for each level.
template <class ChildrenOf, class Visit>
class RowWalk {
 public:
  /// Calls visit(row, squares) for each row of the non-empty squares that lie `height` levels below
  /// the root and within `window`. Columns, rows and the window count such squares.
  static void run(NodeId root, int height, const CellBox& window, const ChildrenOf& children_of,
                  const Visit& visit) {
    if (root == 0) return;
    RowWalk walk(height, window, children_of, visit);
    walk.rows_[height].push_back({0, root});
    if (walk.is_in_window(height, 0, 0)) walk.descend(height, 0);
  }

 private:
  RowWalk(int height, const CellBox& window, const ChildrenOf& children_of, const Visit& visit)
      : window_(window), children_of_(children_of), visit_(visit), rows_(height + 1) {}

  [[nodiscard]] bool is_in_window(int height, std::int64_t column, std::int64_t row) const {
    const std::int64_t side = std::int64_t{1} << height;
    return overlap(window_, {column * side, row * side, side, side});
  }

  void descend(int height, std::int64_t row) {
    if (height == 0) return visit_(row, std::span<const RowSquare>(rows_[0]));
    std::vector<RowSquare>& halves = rows_[height - 1];
    for (const int lower : {0, 1}) {
      halves.clear();
      for (const RowSquare& square : rows_[height]) {
        stops_.tick();
        const Quad children = children_of_(square.id);
        for (const int right : {0, 1}) {
          const RowSquare half{2 * square.column + right, children[2 * lower + right]};
          if (half.id != 0 && is_in_window(height - 1, half.column, 2 * row + lower)) {
            halves.push_back(half);
          }
        }
      }
      if (!halves.empty()) descend(height - 1, 2 * row + lower);
    }
  }

  StopCounter stops_;
  CellBox window_;
  const ChildrenOf& children_of_;
  const Visit& visit_;
  std::vector<std::vector<RowSquare>> rows_;
};

/// As RowWalk::run() for blocks, with `window` in cells. The root is at most 2^61 cells wide.
template <class ChildrenOf, class Visit>
void walk_rows(NodeId root, int height, const CellBox& window, const ChildrenOf& children_of,
               const Visit& visit) {
  if (is_empty(window)) return;
  const Cell first{window.x >> block_level, window.y >> block_level};
  const CellBox blocks{first.x, first.y, ((end_x(window) - 1) >> block_level) - first.x + 1,
                       ((end_y(window) - 1) >> block_level) - first.y + 1};
  RowWalk<ChildrenOf, Visit>::run(root, height, blocks, children_of, visit);
}

/// A window that holds any such root.
constexpr CellBox all_rows{0, 0, std::int64_t{1} << 61, std::int64_t{1} << 61};

}  // namespace swarlife
