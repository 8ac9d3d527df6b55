#pragma once

#include <string_view>
#include <vector>

#include "kernel/bytes.hpp"
#include "kernel/kernel.hpp"
#include "kernel/nodes.hpp"
#include "kernel/planes.hpp"
#include "kernel/program.hpp"
#include "kernel/sliced.hpp"
#include "kernel/windows.hpp"

namespace swarlife {

/// All vector code, as compiled for one kind of processor.
struct InstructionSet {
  std::string_view name;
  Dialect dialect;
  KernelFunctions life;
  KernelFunctions life_by_three_input_gates;
  KernelFunctions any_rule;
  WindowFunctions life_windows;
  WindowFunctions any_rule_windows;
  PlaneVisitor visit_planes;
  ByteKernel bytes;
  SlicedKernel sliced;
  NodeFinder find_nodes;
  /// Whether 512-bit logic leaves the clock as it is, and so pays between scalar work too.
  bool has_cheap_wide_vectors = false;
};

/// Those that are compiled in and that this processor has, best first.
std::vector<InstructionSet> usable_instruction_sets();

/// The best one if `name` is empty. Throws Error.
InstructionSet find_instruction_set(std::string_view name);

}  // namespace swarlife
