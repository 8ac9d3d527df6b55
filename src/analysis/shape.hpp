#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/row_stepper.hpp"

namespace swarlife::inline analysis {

/// The generations that light takes for it.
inline std::int64_t length_of(Cell move) { return std::max(std::abs(move.x), std::abs(move.y)); }

/// Cells reappear `move` further on after `period` generations.
struct Cycle {
  std::int64_t period = 1;
  Cell move{};

  [[nodiscard]] bool moves() const { return move != Cell{}; }
  [[nodiscard]] bool has_velocity_of(const Cycle& other) const {
    return move.x * other.period == other.move.x * period &&
           move.y * other.period == other.move.y * period;
  }
  bool operator==(const Cycle&) const = default;
};

/// The first return of cells that run alone, within `patience` generations. It gives up early on
/// cells that die, explode or fall into another cycle.
std::optional<Cycle> cycle_of(const RowStepper& stepper, const CellRows& cells, int parity,
                              std::int64_t patience);

/// A still life, an oscillator or a spaceship, in one orientation and from one phase.
struct Shape : Cycle {
  /// `first` has the corner of its box at (0, 0), and a generation of parity `first_parity`.
  Shape(const RowStepper& stepper, const CellRows& first, int first_parity, const Cycle& cycle);

  /// The cells after any number of generations, which may be negative. They may lie in `scratch`,
  /// and are still to be moved by `offset`.
  struct Phase {
    const CellRows& cells;
    Cell offset;
  };
  [[nodiscard]] Phase at(const RowStepper& stepper, std::int64_t time, CellRows& scratch) const;

  [[nodiscard]] std::size_t bytes() const;

  std::string apgcode;  ///< The same for all phases and orientations.
  CellRows cells;
  CellBox extent;                         ///< Around all the cells of the next period.
  std::vector<std::int64_t> populations;  ///< Of each generation of that period.

 private:
  int parity_;
  std::int64_t spacing_;          // A large object keeps only every so-manyth
  std::vector<CellRows> phases_;  // of its phases.
};

struct PlacedShape {
  std::shared_ptr<const Shape> shape;
  Cell corner;
};

}  // namespace swarlife::inline analysis
