#pragma once

#include <optional>
#include <random>
#include <span>

#include "rule/circuit_synthesis.hpp"
#include "rule/circuit_truth.hpp"

namespace swarlife {

struct FoundGate {
  Gate gate;
  bool inverted;
};

/// A gate over two of the signals that, perhaps inverted, is 1 on all of `on` and 0 on all of
/// `off`.
std::optional<FoundGate> find_gate(std::span<const Truth> signals, const Truth& on,
                                   const Truth& off);

/// An equal cell circuit whose strip has no more gates, and usually far fewer.
Circuit rewired(const Circuit& circuit, const std::vector<Truth>& inputs, CircuitQuality quality,
                std::minstd_rand& random);

}  // namespace swarlife
