#pragma once

#include <tsl/robin_map.h>

#include "kernel/square.hpp"
#include "pattern/position_hash.hpp"
#include "swarlife/pattern.hpp"

namespace swarlife {

/// All the cells that have been occupied during a stretch of a run. An engine brings the same
/// squares each generation, wherever it has them, so they are kept as they come.
class Envelope {
 public:
  void add(Cell corner, const Square& cells);
  void add(Cell corner, const Block& cells);

  /// About what it takes to list the cells and to sort them into groups.
  [[nodiscard]] std::uint64_t bytes_when_listed() const { return squares_.size() << 12; }

  /// In reading order, all with the state 0.
  [[nodiscard]] std::vector<CellState> cells() const;

 private:
  tsl::robin_map<Cell, std::uint32_t, PositionHash> places_;
  std::vector<Square> squares_;
};

}  // namespace swarlife
