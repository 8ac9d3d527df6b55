#include "pattern/components.hpp"

#include <algorithm>

#include "pattern/layers.hpp"
#include "support/stop.hpp"
#include "swarlife/error.hpp"
#include "swarlife/pieces.hpp"

namespace swarlife {

DisjointSets::Numbering Stretches::groups() const {
  using Label = DisjointSets::Label;
  const auto end = static_cast<Label>(list_.size());
  const auto end_of_row = [&](Label first) {
    Label next = first;
    while (next < end && list_[next].y == list_[first].y) ++next;
    return next;
  };
  DisjointSets sets(end);
  StopCounter stops;
  for (Label upper = 0, upper_end = 0; upper < end; upper = upper_end) {
    upper_end = end_of_row(upper);
    for (Label lower = upper_end; lower < end && list_[lower].y - list_[upper].y <= distance_;) {
      stops.tick();
      Label near = upper;
      for (const std::int64_t y = list_[lower].y; lower < end && list_[lower].y == y; ++lower) {
        while (near < upper_end && list_[lower].first - list_[near].last > distance_) ++near;
        for (Label i = near; i < upper_end && list_[i].first - list_[lower].last <= distance_;
             ++i) {
          sets.join(i, lower);
        }
      }
    }
  }
  return sets.numbered();
}

std::vector<std::vector<CellState>> components_of(std::span<const CellState> cells,
                                                  std::int64_t distance) {
  Stretches stretches(distance);
  for (const CellState& cell : cells) stretches.add({cell.y, cell.x, cell.x});
  const DisjointSets::Numbering groups = stretches.groups();
  std::vector<std::vector<CellState>> lists(groups.count);
  stretches.deal(
      cells, [&](std::size_t i) -> auto& { return lists[groups.numbers[i]]; });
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
