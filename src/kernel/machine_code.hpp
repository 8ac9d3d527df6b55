#pragma once

#include <memory>

#include "kernel/program.hpp"

namespace swarlife {

struct MachineCode {
  StripFunction function = nullptr;
  std::shared_ptr<void> owner{};
};

/// x86-64 code for a strip circuit, on AVX2 vectors (32 bytes) or AVX-512 ones (64). There is no
/// function if this build has no asmjit or the system forbids executable memory.
MachineCode compile_strip(const Circuit& strip, int vector_bytes);

}  // namespace swarlife
