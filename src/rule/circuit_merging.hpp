#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "rule/circuit.hpp"

namespace swarlife {

/// How one gate of a circuit is worked out by a processor that has any gate of three inputs.
struct MergedGate {
  enum class Role : std::uint8_t { unused, unchanged, three_inputs };

  Role role = Role::unchanged;
  std::array<int, 3> operands{};  // Signals of the circuit, of which two may be the same.
};

/// One for each gate, with as many as possible unused because later ones take them in.
std::vector<MergedGate> merged_gates(const Circuit& circuit);

/// A signal as a function of three that cut it off from the inputs. Bit 4a + 2b + c is its value.
std::uint8_t truth_over(const Circuit& circuit, int signal, const std::array<int, 3>& operands);

}  // namespace swarlife
