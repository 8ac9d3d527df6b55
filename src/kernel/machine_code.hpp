#pragma once

#include <memory>

#include "kernel/program.hpp"

namespace swarlife {

struct MachineCode {
  StripFunction function = nullptr;
  std::shared_ptr<void> owner{};
};

/// x86-64 code for a strip circuit. There is no function if the target has no dialect, this build
/// has no asmjit, or the system forbids executable memory.
MachineCode compile_strip(const Circuit& strip, CodeTarget target);

}  // namespace swarlife
