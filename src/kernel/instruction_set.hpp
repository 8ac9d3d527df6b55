#pragma once

#include <string_view>
#include <vector>

#include "kernel/kernel.hpp"
#include "kernel/program.hpp"

namespace swarlife {

struct InstructionSet {
  std::string_view name;
  Dialect dialect;
  KernelFunctions life;
  KernelFunctions life_by_three_input_gates;
  KernelFunctions any_rule;
};

/// Those that are compiled in and that this processor has, best first.
std::vector<InstructionSet> usable_instruction_sets();

}  // namespace swarlife
