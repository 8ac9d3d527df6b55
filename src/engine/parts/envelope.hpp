#pragma once

#include <tsl/robin_map.h>

#include <vector>

#include "kernel/square.hpp"
#include "pattern/position_hash.hpp"
#include "swarlife/pattern.hpp"

namespace swarlife {

/// All the cells that have been occupied during a stretch of a run. An engine brings the same
/// squares each generation, wherever it has them, so they are kept as they come.
class Envelope {
 public:
  void add(Cell corner, const Square& cells);

  /// With positions counted from `origin`.
  void add(const Pattern& cells, Cell origin = {});

  /// About what it takes to sort the cells into groups.
  [[nodiscard]] std::uint64_t bytes_when_listed() const { return squares_.size() << 12; }

  /// Occupied cells that are joined by short steps.
  struct Group {
    CellBox box;
    std::int64_t area = 0;
    std::vector<CellState> first;  ///< Its share of two generations' cells.
    std::vector<CellState> last;
  };

  /// The steps are of up to `distance`. Both patterns lie within the envelope.
  [[nodiscard]] std::vector<Group> groups(std::int64_t distance, const Pattern& first = {},
                                          const Pattern& last = {}) const;

 private:
  tsl::robin_map<Cell, std::uint32_t, PositionHash> places_;
  std::vector<Square> squares_;
};

}  // namespace swarlife
