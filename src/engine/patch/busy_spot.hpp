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
  static constexpr double generation_cost = 25e-9;

  explicit BusySpot(const Diagram& diagram);

  /// For the only tile that has cells due. Returns the generations taken, up to `most`, and leaves
  /// the tile as a step would. That is none, if too many cells are due.
  std::int64_t follow(ByteTile& tile, std::int64_t most);

 private:
  /// Bit 8y + x is the cell (x, y) from the corner of a window of 8x8.
  using Cells = std::uint64_t;

  struct Window {
    Cell corner;
    Cells due;
    Cells inner;  // Those whose readers are all in the window, and the tile's own.
  };

  struct Stay {
    std::int64_t generations = 0;
    Cells changed = 0;  // In the last of them.
    Cells ever_changed = 0;
  };

  void make_rows();
  [[nodiscard]] Cells readers_of(Cells changed) const;

  /// Those of a cell's 3x3 that can tell the two states apart, and itself.
  Cells readers_of(std::size_t before, std::size_t after);

  /// Steps until a change is not among the inner cells.
  template <std::size_t Levels>
  Stay stay_in(ByteTile& tile, const Window& window, std::int64_t most);

  const Diagram* diagram_;
  std::vector<std::uint32_t> rows_;  // All levels, with an entry for each state rather than class.
  std::vector<std::uint32_t> readers_;  // For each pair of states; 0 until it is met.
  std::size_t entries_ = 0;
  bool reads_corners_ = false;
};

}  // namespace swarlife
