// The usual technology mapping for FPGAs: list the cuts of each gate, choose by area flow, then
// improve each choice by its exact area.

#include "rule/circuit_merging.hpp"

#include <algorithm>
#include <iterator>

namespace swarlife {
namespace {

/// Up to three signals, in order, that determine a later one.
using Cut = std::vector<int>;

class Merger {
 public:
  explicit Merger(const Circuit& circuit)
      : circuit_(circuit), cuts_(circuit.signals()), users_(circuit.signals()) {
    list_cuts();
    for (const int output : circuit.outputs) use(output, 1);
    for (int pass = 0; pass < 2; ++pass) {
      for (int signal = circuit.inputs; signal < circuit.signals(); ++signal) improve(signal);
    }
  }

  [[nodiscard]] MergedGate merged(int signal) const {
    const Gate& gate = circuit_.gate(signal);
    const Cut& cut = cuts_[signal].front();
    if (users_[signal] == 0) return {MergedGate::Role::unused};
    const auto [low, high] = std::minmax(gate.first, gate.second);
    if (cut.size() < 3 && cut.front() == low && cut.back() == high) return {};
    return {MergedGate::Role::three_inputs, {cut.front(), cut[cut.size() / 2], cut.back()}};
  }

 private:
  // The flow of a signal is its share of the gates behind it.
  void list_cuts() {
    std::vector<double> readers(circuit_.signals());
    for (const Gate& gate : circuit_.gates) {
      ++readers[gate.first];
      ++readers[gate.second];
    }
    std::vector<double> flows(circuit_.signals());
    const auto flow_of = [&](const Cut& cut) {
      double flow = 1;
      for (const int leaf : cut) flow += flows[leaf];
      return flow;
    };
    for (int signal = circuit_.inputs; signal < circuit_.signals(); ++signal) {
      std::vector<Cut>& cuts = cuts_[signal] = cuts_of(circuit_.gate(signal));
      std::stable_sort(cuts.begin(), cuts.end(),
                       [&](const Cut& a, const Cut& b) { return flow_of(a) < flow_of(b); });
      flows[signal] = flow_of(cuts.front()) / std::max(readers[signal], 1.0);
    }
  }

  [[nodiscard]] std::vector<Cut> cuts_of(const Gate& gate) const {
    const auto with_itself = [&](int signal) {
      std::vector<Cut> cuts = cuts_[signal];
      cuts.insert(cuts.begin(), Cut{signal});
      return cuts;
    };
    std::vector<Cut> cuts;
    const std::vector<Cut> seconds = with_itself(gate.second);
    for (const Cut& first : with_itself(gate.first)) {
      for (const Cut& second : seconds) {
        Cut both;
        std::set_union(first.begin(), first.end(), second.begin(), second.end(),
                       std::back_inserter(both));
        if (both.size() <= 3 && std::find(cuts.begin(), cuts.end(), both) == cuts.end()) {
          cuts.push_back(both);
        }
      }
    }
    return cuts;
  }

  /// Adds or, with a `change` of -1, takes away a user. Returns the gates that come or go with it.
  int use(int signal, int change) {
    const bool was_used = users_[signal] > 0;
    users_[signal] += change;
    if (signal < circuit_.inputs || was_used == (users_[signal] > 0)) return 0;
    return 1 + use_all(cuts_[signal].front(), change);
  }

  int use_all(const Cut& cut, int change) {
    int gates = 0;
    for (const int leaf : cut) gates += use(leaf, change);
    return gates;
  }

  void improve(int signal) {
    std::vector<Cut>& cuts = cuts_[signal];
    const auto gates_needed = [&](const Cut& cut) {
      use_all(cut, 1);
      return use_all(cut, -1);
    };
    const bool is_used = users_[signal] > 0;
    if (is_used) use_all(cuts.front(), -1);
    const auto best = std::min_element(cuts.begin(), cuts.end(), [&](const Cut& a, const Cut& b) {
      return gates_needed(a) < gates_needed(b);
    });
    std::iter_swap(cuts.begin(), best);
    if (is_used) use_all(cuts.front(), 1);
  }

  const Circuit& circuit_;
  std::vector<std::vector<Cut>> cuts_;  // For each signal, with the chosen one first.
  std::vector<int> users_;
};

}  // namespace

std::vector<MergedGate> merged_gates(const Circuit& circuit) {
  const Merger merger(circuit);
  std::vector<MergedGate> gates;
  for (int signal = circuit.inputs; signal < circuit.signals(); ++signal) {
    gates.push_back(merger.merged(signal));
  }
  return gates;
}

std::uint8_t truth_over(const Circuit& circuit, int signal, const std::array<int, 3>& operands) {
  constexpr std::array<std::uint8_t, 3> truths{0xf0, 0xcc, 0xaa};
  const auto operand = std::find(operands.begin(), operands.end(), signal);
  if (operand != operands.end()) return truths[operand - operands.begin()];
  const Gate& gate = circuit.gate(signal);
  return apply_gate(gate.kind, truth_over(circuit, gate.first, operands),
                    truth_over(circuit, gate.second, operands));
}

}  // namespace swarlife
