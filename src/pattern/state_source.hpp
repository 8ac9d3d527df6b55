#pragma once

// Cells with more than two states, a row of blocks at a time. A byte for every cell of a large
// pattern would take seven times its trees, so engines, formats and pictures pass states this way.

#include <functional>
#include <memory>

#include "pattern/cell_source.hpp"
#include "pattern/state_tree.hpp"

namespace swarlife {

using StateVisit = std::function<void(Cell corner, const StateBlock& block)>;

using ReadStates = std::function<void(const CellBox& window, const StateVisit& visit)>;

/// As a CellSource. It is never asked for an empty window.
struct StateSource {
  CellBox frame;
  ReadStates read_blocks;
};

/// A source whose frame starts at (x, y).
struct PlacedStates {
  std::shared_ptr<const StateSource> source;
  BigInt x;
  BigInt y;

  void read_all(const StateVisit& visit) const {
    if (!is_empty(source->frame)) source->read_blocks(source->frame, visit);
  }
};

PlacedStates states_read_by(const Box& frame, ReadStates read);

/// Of any pattern that is at most 2^60 cells across. Shared subtrees are read each time.
PlacedStates states_of(const Pattern& pattern);

/// A pattern that reads the source on demand, and once now to count it.
Pattern view_of_states(const PlacedStates& states);

/// The same cells in trees.
Pattern copy_of_states(const PlacedStates& states);

/// The cells that are in any of the layers. Those of a view_of_states() are not copied for it.
Pattern union_of_layers(const std::vector<Pattern>& layers);

}  // namespace swarlife
