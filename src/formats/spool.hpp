#pragma once

// Patterns that keep their cells in a temporary file.

#include "os/disk_array.hpp"
#include "pattern/cell_source.hpp"
#include "pattern/state_source.hpp"
#include "swarlife/pattern.hpp"

namespace swarlife {

/// As RowBuilder. `Cells` is Block or StateBlock.
template <class Cells>
class Spool {
 public:
  struct PlacedBlock {
    Cell corner;
    Cells cells;
  };

  /// The corner's coordinates are multiples of 16, and not negative. The block is not empty.
  void add(Cell corner, const Cells& block);

  /// What a two-state tree of the blocks so far would take for its leaves.
  [[nodiscard]] std::uint64_t bytes() const { return blocks_->size() * sizeof(Block); }

  /// Block (0, 0) gets its top-left cell at (x, y).
  Pattern finish(const BigInt& x, const BigInt& y) &&;

 private:
  std::unique_ptr<DiskArray<PlacedBlock>> blocks_ = std::make_unique<DiskArray<PlacedBlock>>();
  CellCount count_;  // Of a StateBlock, only a box around it.
};

/// The same cells and states. The pattern is_readable_by_rows().
Pattern spooled(const Pattern& pattern);

}  // namespace swarlife
