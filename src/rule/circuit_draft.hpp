#pragma once

#include "rule/circuit.hpp"

namespace swarlife {

/// A cell circuit for a table that keeps empty space empty, in some microseconds. It has up to four
/// times the gates of synthesize()'s.
Circuit draft_circuit(const Table& table);

}  // namespace swarlife
