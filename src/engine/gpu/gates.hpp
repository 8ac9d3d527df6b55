#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "rule/circuit.hpp"

namespace swarlife::gpu {

/// Gates of three inputs that step a column of cells. Signals are numbered: first the inputs, which
/// are the west, middle and east cell of each row from the one above the column to the one below.
struct ColumnGates {
  struct Gate {
    std::uint8_t truth;  ///< Bit 4a + 2b + c is its value.
    std::array<int, 3> operands;
  };

  int inputs = 0;
  std::vector<Gate>
      gates{};  ///< In the order of the rows that need them, so few are alive at once.
  std::vector<int> outputs{};
};

/// The best circuit that is known for a table.
class ColumnCircuit {
 public:
  explicit ColumnCircuit(const Table& table);

  [[nodiscard]] ColumnGates for_rows(int rows) const;
  [[nodiscard]] double gates_for_a_cell() const;

 private:
  Circuit cell_;  // With rows and columns exchanged. Life needs none.
};

}  // namespace swarlife::gpu
