#pragma once

#include "formats/disk_array.hpp"
#include "pattern/cell_source.hpp"
#include "swarlife/pattern.hpp"

namespace swarlife {

/// As RowBuilder, but the pattern keeps its cells in a temporary file.
class BlockSpool {
 public:
  /// `column` and `row` count blocks and are not negative.
  void add(std::int64_t column, std::int64_t row, const Block& block);

  /// What a tree of the blocks so far would take for its leaves.
  [[nodiscard]] std::uint64_t bytes() const { return blocks_->size() * sizeof(Block); }

  /// Block (0, 0) gets its top-left cell at (x, y).
  Pattern finish(const BigInt& x, const BigInt& y) &&;

 private:
  struct PlacedBlock {
    Cell corner;
    Block cells;
  };
  class Source;

  std::unique_ptr<DiskArray<PlacedBlock>> blocks_ = std::make_unique<DiskArray<PlacedBlock>>();
  CellCount count_;
};

}  // namespace swarlife
