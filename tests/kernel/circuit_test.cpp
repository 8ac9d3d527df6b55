#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

#include "kernel/instruction_set.hpp"
#include "kernel/machine_code.hpp"
#include "kernel/program.hpp"
#include "rule/circuit_draft.hpp"
#include "rule/circuit_merging.hpp"
#include "rule/circuit_synthesis.hpp"
#include "rule/circuit_truth.hpp"

namespace swarlife {
namespace {

/// From empty to full. All keep space empty.
std::vector<Table> random_tables() {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): repeatable on purpose.
  std::vector<Table> tables;
  for (const unsigned percent : {0, 1, 5, 30, 50, 90, 100}) {
    Table& table = tables.emplace_back();
    for (unsigned index = 1; index < table.size(); ++index) table[index] = random() % 100 < percent;
  }
  return tables;
}

Circuit strip_for(const char* rule) {
  return strip_of(synthesize(stepping_tables(Rule::parse(rule))[0]));
}

TEST(Circuit, ComputesAnyTableThatKeepsSpaceEmpty) {
  for (const Table& table : random_tables()) {
    for (const Circuit& circuit :
         {draft_circuit(table), synthesize(table, CircuitQuality::fair), synthesize(table)}) {
      std::vector<Truth> truths = input_truths();
      extend_truths(circuit, truths);
      EXPECT_EQ(truths[circuit.outputs[0]], Truth::of(table)) << table.count();
    }
  }
}

TEST(Circuit, ComputesAnyIsotropicRuleInAHundredGates) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): repeatable on purpose.
  for (int rule = 0; rule < 20; ++rule) {
    Table table;
    for (unsigned index = 1; index < table.size(); ++index) {
      unsigned least = index;
      for (int turn = 0; turn < 8; ++turn) {
        least = std::min(least, oriented_neighbourhood(index, static_cast<Orientation>(turn)));
      }
      table[index] = least < index ? table.test(least) : random() % 2 == 0;
    }
    const Circuit circuit = synthesize(table, CircuitQuality::fair);
    std::vector<Truth> truths = input_truths();
    extend_truths(circuit, truths);
    EXPECT_EQ(truths[circuit.outputs[0]], Truth::of(table)) << rule;
    EXPECT_LE(strip_of(circuit).gates.size() / strip_outputs, 100) << rule;
  }
}

TEST(Circuit, TheShuffleOfATruthLosesNoCase) {
  for (unsigned index = 0; index < Table().size(); ++index) {
    ASSERT_EQ(Truth::of(Table().set(index)).count(), 1) << index;
  }
}

TEST(Circuit, IsSmallForRulesThatPeopleRun) {
  const auto gates_a_cell = [](const char* rule) {
    return strip_for(rule).gates.size() / strip_outputs;
  };
  EXPECT_LE(gates_a_cell("B36/S23"), 25);
  EXPECT_LE(gates_a_cell("B3678/S34678"), 30);
  EXPECT_LE(gates_a_cell("B13/S012V"), 15);
  EXPECT_LE(gates_a_cell("B3/S2-i34q"), 40);
}

/// Unused gates are left at 0, so a gate that still reads one goes wrong.
Truth truth_when_merged(const Circuit& circuit) {
  std::vector<Truth> truths = input_truths();
  for (const MergedGate& merged : merged_gates(circuit)) {
    const std::array<int, 3>& operands = merged.operands;
    const auto signal = static_cast<int>(truths.size());
    const Gate& gate = circuit.gate(signal);
    Truth truth;
    if (merged.role == MergedGate::Role::unchanged) {
      truth = apply_gate(gate.kind, truths[gate.first], truths[gate.second]);
    }
    for (int values = 0; merged.role == MergedGate::Role::three_inputs && values < 8; ++values) {
      const auto has_value = [&](int i) {
        return (values & 4 >> i) != 0 ? truths[operands[i]] : ~truths[operands[i]];
      };
      if ((truth_over(circuit, signal, operands) >> values & 1) == 0) continue;
      truth = truth | (has_value(0) & has_value(1) & has_value(2));
    }
    truths.push_back(truth);
  }
  return truths[circuit.outputs[0]];
}

TEST(Circuit, ComputesTheSameWithThreeInputGates) {
  for (const Table& table : random_tables()) {
    EXPECT_EQ(truth_when_merged(synthesize(table)), Truth::of(table)) << table.count();
  }
}

TEST(Circuit, NeedsFarFewerThreeInputGates) {
  for (const char* rule : {"B36/S23", "B3678/S34678", "B3/S2-i34q", "B2ce3-ay/S12-k3"}) {
    const std::vector<MergedGate> gates = merged_gates(strip_for(rule));
    const auto unused = std::ranges::count(gates, MergedGate::Role::unused, &MergedGate::role);
    EXPECT_GE(unused, gates.size() / 3) << rule;
  }
}

// Code that disagrees with its circuit is dropped, so no other test would notice it.
TEST(Circuit, BecomesMachineCodeOnEveryInstructionSetThatHasAny) {
  const std::vector<InstructionSet> sets = usable_instruction_sets();
  const auto avx2 = std::ranges::find(sets, Dialect::avx2, &InstructionSet::dialect);
  const auto compiles = [](const Circuit& circuit, CodeTarget target) {
    return Program(circuit, {&target, 1}).machine_code(target.drift) != nullptr;
  };
  std::vector<Circuit> circuits;
  for (int input = 0; input < cell_inputs; ++input) circuits.push_back({cell_inputs, {}, {input}});
  if (avx2 == sets.end() || !can_make_machine_code()) {
    GTEST_SKIP() << "no machine code in this build or on this machine";
  }
  for (const Table& table : random_tables()) {
    circuits.push_back(draft_circuit(table));
    circuits.push_back(synthesize(table));
  }
  for (const Circuit& circuit : circuits) {
    for (const InstructionSet& set : sets) {
      for (const int drift : {-1, 0, 1}) {
        EXPECT_EQ(compiles(circuit, {set.dialect, drift == 0 ? 8 * set.any_rule.lanes : 32, drift}),
                  set.dialect != Dialect::none)
            << set.name << " with drift " << drift << " and " << circuit.gates.size() << " gates";
      }
      if (set.dialect == Dialect::avx512) {
        EXPECT_TRUE(compiles(circuit, {.dialect = set.dialect, .drift = -1, .squares = 2}));
      }
    }
  }
}

}  // namespace
}  // namespace swarlife
