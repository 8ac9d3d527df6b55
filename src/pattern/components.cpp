#include "pattern/components.hpp"

#include <algorithm>

#include "pattern/layers.hpp"
#include "support/disjoint_sets.hpp"
#include "support/stop.hpp"
#include "swarlife/error.hpp"
#include "swarlife/pieces.hpp"

namespace swarlife {

std::vector<std::vector<CellState>> components_of(std::span<const CellState> cells,
                                                  std::int64_t distance) {
  using Label = DisjointSets::Label;
  std::vector<Label> row_starts;
  for (Label i = 0; i < cells.size(); ++i) {
    if (i == 0 || cells[i].y != cells[i - 1].y) row_starts.push_back(i);
  }
  row_starts.push_back(static_cast<Label>(cells.size()));

  DisjointSets sets(cells.size());
  const auto join_if_near = [&](Label a, Label b) {
    if (std::abs(cells[a].x - cells[b].x) <= distance) sets.join(a, b);
  };
  // Joining each cell to the nearest on either side in a row is enough: any other in reach is in
  // reach of that one.
  const auto join_rows = [&](std::size_t row, std::size_t above) {
    Label next = row_starts[above];
    for (Label i = row_starts[row]; i < row_starts[row + 1]; ++i) {
      while (next < row_starts[above + 1] && cells[next].x < cells[i].x) ++next;
      if (next > row_starts[above]) join_if_near(i, next - 1);
      if (next < row_starts[above + 1]) join_if_near(i, next);
    }
  };
  for (std::size_t row = 0; row + 1 < row_starts.size(); ++row) {
    stop_point();
    for (std::size_t above = row + 1; above-- > 0;) {
      if (cells[row_starts[row]].y - cells[row_starts[above]].y > distance) break;
      join_rows(row, above);
    }
  }
  const auto [numbers, count] = sets.numbered();
  std::vector<std::vector<CellState>> lists(count);
  for (std::size_t i = 0; i < cells.size(); ++i) lists[numbers[i]].push_back(cells[i]);
  return lists;
}

std::vector<Pattern> components(const Pattern& pattern, int distance) {
  if (distance < 0) throw Error("a distance cannot be negative");
  const Box box = pattern.bounding_box().value_or(Box{});
  const Pattern cells = (has_marks(pattern) ? pattern.live() : pattern).translated(-box.x, -box.y);
  std::vector<Pattern> parts;
  StopCounter stops;
  for (const auto& list : components_of(cells.cell_states(), distance)) {
    stops.tick();
    parts.push_back(Pattern::from_cell_states(list).translated(box.x, box.y));
  }
  return parts;
}

}  // namespace swarlife
