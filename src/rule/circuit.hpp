#pragma once

#include <cstdint>
#include <vector>

#include "rule/table.hpp"

namespace swarlife {

/// The two-input gates that every vector instruction set has. All keep 0, 0 at 0.
enum class GateKind : std::uint8_t { both, either, differ, first_only };

struct Gate {
  GateKind kind;
  int first;
  int second;

  bool operator==(const Gate&) const = default;
};

template <class Word>
constexpr Word apply_gate(GateKind kind, const Word& first, const Word& second) {
  switch (kind) {
    case GateKind::both:
      return first & second;
    case GateKind::either:
      return first | second;
    case GateKind::differ:
      return first ^ second;
    default:
      return first & ~second;
  }
}

/// Gates in an order in which they can run. Signals are numbered: the inputs, then the gates.
struct Circuit {
  int inputs = 0;
  std::vector<Gate> gates{};
  std::vector<int> outputs{};

  [[nodiscard]] int signals() const { return inputs + static_cast<int>(gates.size()); }
  [[nodiscard]] const Gate& gate(int signal) const { return gates[signal - inputs]; }

  /// The signal of that gate, which is added unless the circuit has it already.
  int add(GateKind kind, int first, int second);

  /// Without unused and repeated gates, in depth-first order, which keeps few signals alive. A gate
  /// that ands a signal with itself is a wire.
  [[nodiscard]] Circuit tidied() const;
};

/// A cell circuit has nine inputs, row by row from NW, and one output.
constexpr int cell_inputs = 9;

/// A strip circuit steps four cells side by side. Its inputs are three rows of six cells.
constexpr int strip_outputs = 4;
constexpr int strip_row_inputs = strip_outputs + 2;

/// Copies of a cell circuit, side by side, that share the gates they have in common.
Circuit strip_of(const Circuit& cell, int cells = strip_outputs);

}  // namespace swarlife
