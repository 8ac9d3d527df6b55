#include "kernel/kernel.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "kernel/bytes.hpp"
#include "kernel/instruction_set.hpp"
#include "kernel/rule_programs.hpp"
#include "swarlife/error.hpp"
#include "swarlife/universe.hpp"

namespace swarlife {
namespace {

std::vector<CodeTarget> code_targets(Dialect dialect, Kernel::Layout layout, int lanes,
                                     int squares) {
  if (layout == Kernel::Layout::rows) return {{dialect, lanes * 8}};
  constexpr int bytes = sizeof(Square) / 4;
  if (layout == Kernel::Layout::planes) return {{dialect, bytes}};
  return {{dialect, bytes, -1, true, squares}, {dialect, bytes, 1, true, squares}};
}

}  // namespace

InstructionSet find_instruction_set(std::string_view name) {
  for (const InstructionSet& set : usable_instruction_sets()) {
    if (name.empty() || set.name == name) return set;
  }
  throw Error(fmt::format("this machine has no instruction set '{}'; it has {}", name,
                          fmt::join(instruction_sets(), ", ")));
}

std::vector<std::string_view> instruction_sets() {
  std::vector<std::string_view> names;
  for (const InstructionSet& set : usable_instruction_sets()) names.push_back(set.name);
  return names;
}

Programs Kernel::current_programs(std::int64_t strips) const {
  return programs_->programs_for(strips);
}

Kernel KernelCache::make(const Rule& rule, Kernel::Layout layout, std::string_view instruction_set,
                         Evaluation evaluation) {
  const InstructionSet set = find_instruction_set(instruction_set);
  std::array<Table, 2> tables = stepping_tables(rule);
  const bool is_as_on_skylake = evaluation == Evaluation::as_on_skylake;
  Kernel kernel;
  if (tables[0] == life_table() && tables[1] == tables[0] && layout != Kernel::Layout::planes &&
      evaluation != Evaluation::interpreted) {
    kernel.functions_ = is_as_on_skylake ? set.life_by_three_input_gates : set.life;
    return kernel;
  }
  // A strip runs along a row of the dense layout, but down a square.
  if (layout != Kernel::Layout::rows) tables = {transposed(tables[0]), transposed(tables[1])};
  if (!circuits_) circuits_ = std::make_shared<SharedCircuits>(tuning_);
  const Dialect dialect = evaluation == Evaluation::interpreted ? Dialect::none : set.dialect;
  kernel.functions_ = set.any_rule;
  const int squares = set.has_cheap_wide_vectors && !is_as_on_skylake ? 2 : 1;
  kernel.programs_ = std::make_shared<RulePrograms>(
      tables, code_targets(dialect, layout, kernel.lanes(), squares), circuits_,
      is_as_on_skylake || evaluation == Evaluation::tuned_at_once);
  return kernel;
}

KernelCache::Entry& KernelCache::entry_for(const Rule& rule, std::string_view instruction_set,
                                           Evaluation evaluation) {
  for (Entry& entry : entries_) {
    if (entry.evaluation == evaluation && entry.instruction_set == instruction_set &&
        entry.rule == rule) {
      return entry;
    }
  }
  return entries_.emplace_back(Entry{rule, std::string(instruction_set), evaluation});
}

Kernel KernelCache::kernel_for(const Rule& rule, Kernel::Layout layout,
                               std::string_view instruction_set, Evaluation evaluation) {
  const std::scoped_lock lock(mutex_);
  auto& kernels = entry_for(rule, instruction_set, evaluation).kernels;
  if (!kernels.contains(layout))
    kernels.emplace(layout, make(rule, layout, instruction_set, evaluation));
  return kernels.at(layout);
}

}  // namespace swarlife
