// A decision diagram by Davio's expansion. With x the first input, and `dead` and `live` the two
// halves of the table, f = dead ^ (x & (dead ^ live)): two gates for each distinct part of the
// table.

#include "rule/circuit_draft.hpp"

#include <array>
#include <utility>
#include <vector>

namespace swarlife {
namespace {

class DecisionDiagram {
 public:
  Circuit circuit_for(const Table& table) && {
    circuit_.outputs = {table.none() ? circuit_.add(GateKind::differ, 0, 0)
                                     : signal_for(table, cell_inputs)};
    return std::move(circuit_);
  }

 private:
  /// For a table over the last `inputs` inputs that is 0 where all are dead, but not everywhere.
  int signal_for(const Table& table, int inputs) {
    for (const auto& [known, signal] : known_[inputs]) {
      if (known == table) return signal;
    }
    const int signal = expand(table, inputs);
    known_[inputs].emplace_back(table, signal);
    return signal;
  }

  int expand(const Table& table, int inputs) {
    const int x = cell_inputs - inputs;
    const std::size_t half = std::size_t{1} << (inputs - 1);
    const Table all = ~Table() >> (table.size() - half);
    const Table dead = table & all;
    const Table change = dead ^ table >> half;
    if (change.none()) return signal_for(dead, inputs - 1);
    if (change == dead) return circuit_.add(GateKind::first_only, signal_for(dead, inputs - 1), x);
    int term = x;
    if (change != all) {
      // No gate makes 1 from nothing, so such a change is made as its complement.
      term = circuit_.add(change[0] ? GateKind::first_only : GateKind::both, x,
                          signal_for(change[0] ? change ^ all : change, inputs - 1));
    }
    return dead.none() ? term : circuit_.add(GateKind::differ, signal_for(dead, inputs - 1), term);
  }

  Circuit circuit_{cell_inputs};
  std::array<std::vector<std::pair<Table, int>>, cell_inputs + 1> known_;
};

}  // namespace

Circuit draft_circuit(const Table& table) { return DecisionDiagram().circuit_for(table); }

}  // namespace swarlife
