#include "rule/circuit.hpp"

#include <algorithm>
#include <numeric>

namespace swarlife {
namespace {

/// Copies a signal and all that it needs. `copies` holds -1 for signals not yet copied.
int copy_signal(const Circuit& from, int signal, Circuit& to, std::vector<int>& copies) {
  if (copies[signal] >= 0) return copies[signal];
  const Gate& gate = from.gate(signal);
  const int first = copy_signal(from, gate.first, to, copies);
  const int second = copy_signal(from, gate.second, to, copies);
  const bool is_wire = first == second && gate.kind == GateKind::both;
  return copies[signal] = is_wire ? first : to.add(gate.kind, first, second);
}

}  // namespace

int Circuit::add(GateKind kind, int first, int second) {
  if (kind != GateKind::first_only && first > second) std::swap(first, second);
  const Gate wanted{kind, first, second};
  // A gate can only stand after its operands.
  const int earliest = std::max(0, std::max(first, second) + 1 - inputs);
  const auto found = std::find(gates.begin() + earliest, gates.end(), wanted);
  if (found != gates.end()) return inputs + static_cast<int>(found - gates.begin());
  gates.push_back(wanted);
  return signals() - 1;
}

Circuit Circuit::tidied() const {
  Circuit tidy{inputs};
  tidy.gates.reserve(gates.size());
  std::vector<int> copies(signals(), -1);
  std::iota(copies.begin(), copies.begin() + inputs, 0);
  for (const int output : outputs) tidy.outputs.push_back(copy_signal(*this, output, tidy, copies));
  return tidy;
}

Circuit strip_of(const Circuit& cell, int cells) {
  Circuit strip{3 * (cells + 2)};
  for (int column = 0; column < cells; ++column) {
    std::vector<int> copies(cell.signals(), -1);
    for (int input = 0; input < cell_inputs; ++input) {
      copies[input] = input / 3 * (cells + 2) + input % 3 + column;
    }
    strip.outputs.push_back(copy_signal(cell, cell.outputs[0], strip, copies));
  }
  return strip;
}

}  // namespace swarlife
