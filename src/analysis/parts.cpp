#include "analysis/parts.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace swarlife::inline analysis {
namespace {

/// Finds the cells near each of a series of positions. Both are sorted by rows, so it only ever
/// moves forward.
class NeighbourScan {
 public:
  NeighbourScan(const std::vector<Cell>& cells, int reach) : cells_(cells), reach_(reach) {}

  /// Visits the indices of the cells in reach, in the first `rows` rows from the top.
  template <typename Visit>
  void around(Cell centre, int rows, Visit visit) {
    for (int row = 0; row < rows; ++row) {
      const std::int64_t y = centre.y - reach_ + row;
      std::size_t& first = firsts_[row];
      while (
          first < cells_.size() &&
          (cells_[first].y < y || (cells_[first].y == y && cells_[first].x < centre.x - reach_))) {
        ++first;
      }
      for (std::size_t i = first;
           i < cells_.size() && cells_[i].y == y && cells_[i].x <= centre.x + reach_; ++i) {
        visit(i);
      }
    }
  }

 private:
  const std::vector<Cell>& cells_;
  int reach_;
  std::array<std::size_t, 3> firsts_{};
};

}  // namespace

void Extent::include(const Extent& other) {
  least = {std::min(least.x, other.least.x), std::min(least.y, other.least.y)};
  most = {std::max(most.x, other.most.x), std::max(most.y, other.most.y)};
}

PartTracker::PartTracker(std::vector<Cell> cells, bool even_periods_only)
    : even_periods_only_(even_periods_only), groups_(cells.size()) {
  present_.labels.resize(cells.size());
  present_.cells = std::move(cells);
  std::iota(present_.labels.begin(), present_.labels.end(), 0);
  for (const Label label : present_.labels) groups_[label].parent = label;
  link_close_cells();
  restart();
}

void PartTracker::restart() {
  // Number the living groups afresh, so that later generations spend no time on the others.
  constexpr Label unnumbered = ~Label{0};
  std::vector<Label> numbers(groups_.size(), unnumbered);
  std::vector<Group> living;
  for (std::size_t i = 0; i < present_.cells.size(); ++i) {
    Label& number = numbers[root_of(present_.labels[i])];
    if (number == unnumbered) {
      number = static_cast<Label>(living.size());
      living.push_back({.parent = number});
    }
    present_.labels[i] = number;
    living[number].extent.include({present_.cells[i], present_.cells[i]});
  }
  groups_ = std::move(living);
  first_ = present_;
  age_ = 0;
  all_periodic_ = false;
}

void PartTracker::observe(std::vector<Cell> cells) {
  std::vector<Label> labels(cells.size());
  NeighbourScan parents(present_.cells, 1);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    // Every cell has a parent, and all its parents are close enough to be linked already.
    parents.around(cells[i], 3, [&](std::size_t parent) { labels[i] = present_.labels[parent]; });
    groups_[root_of(labels[i])].extent.include({cells[i], cells[i]});
  }
  present_ = {std::move(cells), std::move(labels)};
  ++age_;
  link_close_cells();
  find_periods();
}

std::vector<Part> PartTracker::parts() {
  std::vector<Part> found(groups_.size());
  for (std::size_t i = 0; i < first_.cells.size(); ++i) {
    const Label root = root_of(first_.labels[i]);
    if (found[root].cells.empty()) found[root] = groups_[root].part;
    found[root].cells.push_back(first_.cells[i]);
  }
  std::erase_if(found, [](const Part& part) { return part.cells.empty(); });
  return found;
}

PartTracker::Label PartTracker::root_of(Label label) {
  while (groups_[label].parent != label) {
    label = groups_[label].parent = groups_[groups_[label].parent].parent;
  }
  return label;
}

void PartTracker::join(Label first, Label second) {
  if (first == second) return;
  const auto [kept, merged] = std::minmax({root_of(first), root_of(second)});
  if (kept == merged) return;
  groups_[merged].parent = kept;
  groups_[kept].extent.include(groups_[merged].extent);
  groups_[kept].part.period = 0;
}

void PartTracker::link_close_cells() {
  NeighbourScan scan(present_.cells, 2);
  for (std::size_t i = 0; i < present_.cells.size(); ++i) {
    scan.around(present_.cells[i], 3,
                [&](std::size_t other) { join(present_.labels[i], present_.labels[other]); });
  }
}

void PartTracker::find_periods() {
  all_periodic_ = false;
  if (even_periods_only_ && age_ % 2 != 0) return;
  // Chain each group's first cells in order, then walk the chains beside the present cells.
  constexpr Label chain_end = ~Label{0};
  struct Comparison {
    Label next = chain_end;
    bool same = true;
    std::optional<Cell> move;
  };
  std::vector<Comparison> comparisons(groups_.size());
  std::vector<Label> chain(first_.cells.size());
  for (auto i = static_cast<Label>(chain.size()); i-- > 0;) {
    chain[i] = std::exchange(comparisons[root_of(first_.labels[i])].next, i);
  }
  for (std::size_t i = 0; i < present_.cells.size(); ++i) {
    Comparison& comparison = comparisons[root_of(present_.labels[i])];
    comparison.same = comparison.same && comparison.next != chain_end;
    if (!comparison.same) continue;
    const Cell before = first_.cells[comparison.next];
    const Cell move{present_.cells[i].x - before.x, present_.cells[i].y - before.y};
    comparison.same = comparison.move.value_or(move) == move;
    comparison.move = move;
    comparison.next = chain[comparison.next];
  }
  all_periodic_ = true;
  for (Label label = 0; label < groups_.size(); ++label) {
    Group& group = groups_[label];
    const Comparison& comparison = comparisons[label];
    if (group.parent != label || group.part.period != 0) continue;
    if (comparison.same && comparison.next == chain_end && comparison.move) {
      group.part = {{}, age_, *comparison.move, group.extent};
    } else {
      all_periodic_ = false;
    }
  }
}

}  // namespace swarlife::inline analysis
