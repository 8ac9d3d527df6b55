#pragma once

#include <cstdint>
#include <vector>

#include "engine/patch/byte_board.hpp"
#include "rule/tables/diagram.hpp"

namespace swarlife {

/// Follows an ant, a worm or a lone signal under a table of range 1, for as long as it stays inside
/// a tile. Only the cells that read a changed one are looked up, and a patch's bookkeeping, which
/// would take longer than they do, is done once at the end.
class BusySpot {
 public:
  /// Roughly, in seconds.
  static constexpr double generation_cost = 40e-9;

  explicit BusySpot(const Diagram& diagram) : diagram_(&diagram) {}

  /// For the only tile that has cells due. Returns the generations taken, up to `most`, and leaves
  /// the tile as a step would. That is none, if too many cells are due.
  std::int64_t follow(ByteTile& tile, std::int64_t most);

 private:
  /// Bit 8y + x is the cell (x, y) from the corner of a window of 8x8.
  using Cells = std::uint64_t;

  struct Read {
    std::ptrdiff_t offset;
    const std::uint32_t* next;  // With a whole row for each node, so a state needs no class.
  };

  void prepare(std::ptrdiff_t pitch);
  [[nodiscard]] Cells readers_of(Cells changed) const;
  Cells step(std::uint8_t* corner, Cells due) const;

  const Diagram* diagram_;
  std::vector<std::vector<std::uint32_t>> rows_;
  std::vector<Read> reads_;
  std::ptrdiff_t pitch_ = 0;
  bool reads_corners_ = false;
};

}  // namespace swarlife
