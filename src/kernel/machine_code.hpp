#pragma once

#include "kernel/program.hpp"

namespace swarlife {

/// x86-64 code for a strip circuit. There is no function if the target has no dialect, this build
/// has no asmjit, or the system forbids executable memory.
MachineCode compile_strip(const Circuit& strip, CodeTarget target);

}  // namespace swarlife
