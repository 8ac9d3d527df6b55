#include "kernel/kernel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernel/instruction_set.hpp"
#include "kernel/program.hpp"
#include "swarlife/error.hpp"
#include "swarlife/universe.hpp"

namespace swarlife {
namespace {

InstructionSet find_instruction_set(std::string_view name) {
  for (const InstructionSet& set : usable_instruction_sets()) {
    if (name.empty() || set.name == name) return set;
  }
  throw Error(fmt::format("this machine has no instruction set '{}'; it has {}", name,
                          fmt::join(instruction_sets(), ", ")));
}

std::vector<CodeTarget> code_targets(Dialect dialect, Kernel::Layout layout, int lanes) {
  if (layout == Kernel::Layout::rows) return {{dialect, lanes * 8}};
  constexpr int bytes = sizeof(Square) / 4;
  return {{dialect, bytes, -1}, {dialect, bytes, 1}};
}

}  // namespace

std::vector<std::string_view> instruction_sets() {
  std::vector<std::string_view> names;
  for (const InstructionSet& set : usable_instruction_sets()) names.push_back(set.name);
  return names;
}

Kernel::Kernel(const Rule& rule, Layout layout, std::string_view instruction_set,
               Evaluation evaluation, CircuitCache& circuits) {
  const InstructionSet set = find_instruction_set(instruction_set);
  const std::array<Table, 2> tables = stepping_tables(rule);
  if (tables[0] == life_table() && tables[1] == tables[0] &&
      evaluation != Evaluation::interpreted) {
    functions_ =
        evaluation == Evaluation::three_input_gates ? set.life_by_three_input_gates : set.life;
    return;
  }
  functions_ = set.any_rule;
  const std::vector<CodeTarget> targets = code_targets(
      evaluation == Evaluation::interpreted ? Dialect::none : set.dialect, layout, lanes());
  // A strip runs along a row of the dense layout, but down a square.
  const auto program_for = [&](const Table& table) {
    return std::make_shared<const Program>(
        circuits.circuit_for(layout == Layout::rows ? table : transposed(table)), targets);
  };
  owned_programs_[0] = program_for(tables[0]);
  owned_programs_[1] = tables[1] == tables[0] ? owned_programs_[0] : program_for(tables[1]);
  programs_ = {owned_programs_[0].get(), owned_programs_[1].get()};
}

}  // namespace swarlife
