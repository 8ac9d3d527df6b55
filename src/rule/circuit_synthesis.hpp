#pragma once

#include "rule/circuit.hpp"

namespace swarlife {

/// For an isotropic rule a fair circuit takes about 3 ms. The best takes eight times as long, and
/// has a tenth fewer gates.
enum class CircuitQuality : std::uint8_t { fair, best };

/// A small cell circuit for a table that keeps empty space empty. The same table always gives the
/// same circuit.
Circuit synthesize(const Table& table, CircuitQuality quality = CircuitQuality::best);

}  // namespace swarlife
