#include "engine/gpu/gates.hpp"

#include <hwy/base.h>

#include "rule/circuit_merging.hpp"
#include "rule/circuit_synthesis.hpp"

namespace swarlife::gpu {
namespace {

/// In place of a vector, it records what is done with it.
struct Recorded {
  ColumnGates* column;
  int signal;
};

template <int Truth>
Recorded three_input_gate(const Recorded& a, const Recorded& b, const Recorded& c) {
  ColumnGates& column = *a.column;
  column.gates.push_back({Truth, {a.signal, b.signal, c.signal}});
  return {&column, column.inputs + static_cast<int>(column.gates.size()) - 1};
}

constexpr bool has_three_input_gates = true;

#include "kernel/life-inl.hpp"

ColumnGates life_column(int rows) {
  using Life = FastestLife;
  ColumnGates column{3 * (rows + 2)};
  std::vector<Line<Recorded>> lines;
  for (int row = 0; row < rows + 2; ++row) {
    const auto input = [&](int place) { return Recorded{&column, 3 * row + place}; };
    lines.push_back(Life::line(input(0), input(1), input(2)));
    if (row < 2) continue;
    const Life::Pair<Recorded> pair{lines[row - 2], lines[row - 1]};
    column.outputs.push_back(pair.second(lines[row], pair.b.centre).signal);
  }
  return column;
}

ColumnGates merged_column(const Circuit& cell, int rows) {
  const Circuit strip = strip_of(cell, rows);
  ColumnGates column{strip.inputs};
  std::vector<int> renamed(strip.signals());
  for (int input = 0; input < strip.inputs; ++input) {
    renamed[input] = input % (rows + 2) * 3 + input / (rows + 2);
  }
  int signal = strip.inputs;
  for (const auto& [role, merged_operands] : merged_gates(strip)) {
    const Gate& gate = strip.gate(signal);
    const std::array operands = role == MergedGate::Role::three_inputs
                                    ? merged_operands
                                    : std::array{gate.first, gate.second, gate.second};
    if (role != MergedGate::Role::unused) {
      renamed[signal] = column.inputs + static_cast<int>(column.gates.size());
      column.gates.push_back({truth_over(strip, signal, operands),
                              {renamed[operands[0]], renamed[operands[1]], renamed[operands[2]]}});
    }
    ++signal;
  }
  for (const int output : strip.outputs) column.outputs.push_back(renamed[output]);
  return column;
}

}  // namespace

ColumnCircuit::ColumnCircuit(const Table& table)
    : cell_(table == life_table() ? Circuit{} : synthesize(transposed(table))) {}

ColumnGates ColumnCircuit::for_rows(int rows) const {
  return cell_.inputs == 0 ? life_column(rows) : merged_column(cell_, rows);
}

double ColumnCircuit::gates_for_a_cell() const {
  return static_cast<double>(for_rows(strip_outputs).gates.size()) / strip_outputs;
}

}  // namespace swarlife::gpu
