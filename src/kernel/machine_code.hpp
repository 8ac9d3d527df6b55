#pragma once

#include <span>

#include "kernel/program.hpp"
#include "rule/circuit_merging.hpp"

namespace swarlife {

/// False if this build has no Xbyak, or the system forbids executable memory.
bool can_make_machine_code();

/// x86-64 code for a strip circuit. There is no function if none can be made, or the target has no
/// dialect. `merged` has an entry for each gate, and may change some only for AVX-512.
MachineCode compile_strip(const Circuit& strip, std::span<const MergedGate> merged,
                          CodeTarget target);

}  // namespace swarlife
