#pragma once

#include "rule/circuit.hpp"

namespace swarlife {

/// A small cell circuit for a table that keeps empty space empty. It takes a few milliseconds, and
/// the same table always gives the same circuit.
Circuit synthesize(const Table& table);

}  // namespace swarlife
