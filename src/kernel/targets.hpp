#pragma once

// The instruction sets that Highway compiles a file for. Include this before its other headers.

// Scalable vectors cannot be members of a struct, and the rest would only repeat a near twin.
#include <hwy/detect_compiler_arch.h>
#if HWY_ARCH_X86
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSSE3 | HWY_EMU128 | HWY_SCALAR))
#elif defined(__aarch64__)
#define HWY_DISABLED_TARGETS (~(HWY_NEON | HWY_BASELINE_NEON | HWY_EMU128 | HWY_SCALAR))
// NEON is always there. Target attributes would bar compiler-made constructors from using it.
#define HWY_COMPILE_ONLY_STATIC
#define TOOLCHAIN_MISS_SYS_AUXV_H
#elif defined(__wasm_simd128__)
#define HWY_COMPILE_ONLY_STATIC
#else
#define HWY_DISABLED_TARGETS (~(HWY_EMU128 | HWY_SCALAR))
#endif
