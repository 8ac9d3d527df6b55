#pragma once

#include <utility>
#include <vector>

#include "rule/circuit.hpp"

namespace swarlife {

/// A small cell circuit for a table that keeps empty space empty. It takes a few milliseconds, and
/// the same table always gives the same circuit.
Circuit synthesize(const Table& table);

/// Remembers circuits, so that the engines of one universe make each only once.
class CircuitCache {
 public:
  Circuit circuit_for(const Table& table);

 private:
  std::vector<std::pair<Table, Circuit>> known_;
};

}  // namespace swarlife
