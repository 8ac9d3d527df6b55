#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/row_stepper.hpp"
#include "ships/contact.hpp"

namespace swarlife::inline analysis {

/// The first return of cells that run alone, within `patience` generations. It gives up early on
/// cells that die, explode or fall into another cycle. With `most_cells`, an explosion is what has
/// more than those in all its generations.
std::optional<Cycle> cycle_of(const RowStepper& stepper, const CellRows& cells, int parity,
                              std::int64_t patience, std::optional<std::int64_t> most_cells = {});

/// A still life, an oscillator or a spaceship, in one orientation and from one phase.
struct Shape : Cycle {
  /// `first` has the corner of its box at (0, 0), and a generation of parity `first_parity`.
  Shape(const RowStepper& stepper, const CellRows& first, int first_parity, const Cycle& cycle);

  [[nodiscard]] std::size_t bytes() const;

  Symmetry to_code;     ///< Turns it to lie as in its code.
  std::string apgcode;  ///< The same for all phases and orientations.
  CellRows cells;
  /// Around all the cells of the next period. Under a range above 1 it has a margin, so that two
  /// objects can meet only where their extents come within contact_reach.
  CellBox extent;
  std::vector<std::int64_t> populations;  ///< Of each generation of that period.

 private:
  friend struct PlacedShape;

  int parity_;
  std::int64_t spacing_;          // A large object keeps only every so-manyth
  std::vector<CellRows> phases_;  // of its phases.
};

struct PlacedShape {
  std::shared_ptr<const Shape> shape;
  Cell corner;

  [[nodiscard]] CellBox extent() const { return translated(shape->extent, corner); }

  /// Adds its cells after any number of generations, which may be negative.
  void add_words(const RowStepper& stepper, std::int64_t time,
                 std::vector<CellRows::Word>& words) const;
};

void append_moved(std::vector<PlacedShape>& list, std::span<const PlacedShape> objects,
                  Cell offset);

CellRows cells_of(std::span<const PlacedShape> objects, const RowStepper& stepper,
                  std::int64_t time);

}  // namespace swarlife::inline analysis
