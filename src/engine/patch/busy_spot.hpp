#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/patch/byte_board.hpp"
#include "rule/tables/diagram.hpp"

namespace swarlife {

/// Follows an ant, a worm or a lone signal under a table of range 1, from tile to tile. Only the
/// cells that read a changed one are looked up, and a patch's bookkeeping, which would take longer
/// than they do, is done once at the end.
///
/// A spot meets the same few neighbourhoods again and again. So their outcomes are remembered, and
/// a cell takes one look-up rather than one for each level of the diagram.
class BusySpot {
 public:
  /// Roughly, in seconds.
  static constexpr double generation_cost = 12e-9;

  explicit BusySpot(const Diagram& diagram);

  /// For the only tile that has cells due. Returns the generations taken, up to `most`, and leaves
  /// the board as a step would. That is none, if too many cells are due.
  std::int64_t follow(ByteBoard& board, ByteTile& first, std::int64_t most);

 private:
  /// Bit 8y + x is the cell (x, y) from the corner of a window of 8x8.
  using Cells = std::uint64_t;

  struct Spot {
    Cell corner;
    Cells due = 0;
    std::int64_t generations_left = 0;

    [[nodiscard]] CellBox box() const;
  };

  struct Outcome {
    std::uint64_t key = 0;
    std::uint32_t readers = 0;  // Of the change, if any, among the 3x3 cells in a window's corner.
    std::uint8_t state = 0;
  };

  /// What each state adds to the key of a neighbourhood, for one of its nine places.
  using Terms = std::array<std::uint64_t, most_states>;

  void make_terms();
  [[nodiscard]] Outcome outcome_of(Neighbourhood cells, std::uint64_t key) const;

  /// Steps while all due cells lie in `area`. Returns a box round those that have changed.
  template <bool ReadsCorners>
  CellBox stay_in(const ByteTile& tile, const CellBox& area, Spot& spot);

  const Diagram* diagram_;
  bool has_short_keys_ = false;
  bool reads_corners_ = false;
  std::vector<Terms> terms_;
  std::vector<Outcome> outcomes_;
};

}  // namespace swarlife
