#pragma once

// Between the bits of a state and the planes that the kernel works on, a row of 32 cells at a time.

#include <array>
#include <cstdint>

#include "kernel/planes.hpp"
#include "pattern/layers.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {

/// Word i holds bit i of the states of 32 cells.
using RowOfStates = std::array<std::uint32_t, most_layers>;

class PlaneCoding {
 public:
  /// A Generations or History rule.
  explicit PlaneCoding(const Rule& rule);

  /// As in PlaneVisit.
  [[nodiscard]] unsigned decay() const { return decay_; }
  [[nodiscard]] int planes() const;
  [[nodiscard]] int layers() const;

  /// Adds cells to row y of both phases.
  void add(const RowOfStates& states, PlaneTile& tile, int y) const;

  [[nodiscard]] RowOfStates states(const PlaneTile& tile, int phase, int y) const;

  /// The cells that are not 0.
  [[nodiscard]] Square occupied(const PlaneTile& tile, int phase) const;

 private:
  /// A dying state and the generations that it has left add up to the number of states.
  [[nodiscard]] RowOfStates complement(const RowOfStates& numbers, std::uint32_t cells) const;

  unsigned states_;
  unsigned decay_;
};

/// The cells that a wall kills, across the joins of the grid too. Counted from corner_of().
Pattern cells_beside_walls(const Pattern& walls, const Rule& rule);

}  // namespace swarlife
