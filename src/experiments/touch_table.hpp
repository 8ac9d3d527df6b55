#pragma once

#include <cstdint>
#include <vector>

#include "experiments/catalysis.hpp"

namespace swarlife::inline experiments {

/// Finds a branch's touches without running a catalyst, in a two-state or Generations rule.
///
/// Whether a catalyst changes a cell's next state depends only on the 3x3 cells of the run around
/// that cell, and on those of the catalyst. So each of the run's 3x3 neighbourhoods has a
/// footprint: the placements around it that it touches. A map with a bit for each placement is
/// checked against a footprint 64 bits at a time, and only the new bits cost more.
class TouchTable {
 public:
  TouchTable(const Catalysis& job, std::uint64_t memory);

  /// In any order. Threads may call it at once.
  [[nodiscard]] std::vector<Touch> touches_of(const Branch& branch, std::uint64_t memory) const;

 private:
  class Scan;

  /// Eight bytes of a footprint, whose rows have `bytes_` bytes for each corner.
  struct Word {
    std::uint64_t bits;
    std::int32_t row;
    std::int32_t byte;
  };

  const Catalysis& job_;
  CellBox corners_;     // Of the placements whose room holds the cell (0, 0).
  std::int64_t bytes_;  // With a bit for each shape.
  std::vector<std::vector<Word>> footprints_;
};

}  // namespace swarlife::inline experiments
