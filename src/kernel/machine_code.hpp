#pragma once

#include "kernel/program.hpp"

namespace swarlife {

/// False if this build has no Xbyak, or the system forbids executable memory.
bool can_make_machine_code();

/// x86-64 code for a strip circuit. There is no function if none can be made, or the target has no
/// dialect.
MachineCode compile_strip(const Circuit& strip, CodeTarget target);

}  // namespace swarlife
