// Highway compiles this file once for each instruction set, each time in its own namespace.

#include "kernel/instruction_set.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <span>
#include <type_traits>
#include <utility>

#include "kernel/program.hpp"
#include "kernel/targets.hpp"
#include "support/numbers.hpp"
#include "support/prefetch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/instruction_set.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace swarlife::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr Dialect dialect = HWY_TARGET == HWY_AVX3   ? Dialect::avx512
                            : HWY_TARGET == HWY_AVX2 ? Dialect::avx2
                                                     : Dialect::none;

#include "kernel/vectors-inl.hpp"
#include "kernel/life-inl.hpp"
#include "kernel/program-inl.hpp"
#include "kernel/rows-inl.hpp"
#include "kernel/square-inl.hpp"
#include "kernel/fours-inl.hpp"
#include "kernel/centres-inl.hpp"
#include "kernel/windows-inl.hpp"
#include "kernel/planes-inl.hpp"
#include "kernel/byte_rows-inl.hpp"
#include "kernel/counts-inl.hpp"
#include "kernel/diagram-inl.hpp"
#include "kernel/sliced-inl.hpp"
#include "kernel/nodes-inl.hpp"
// clang-format on

template <class Logic>
constexpr KernelFunctions functions_of{word_lanes,          sweep_rows<Logic>,   visit_tiles<Logic>,
                                       preview_tile<Logic>, step_centres<Logic>, count_bits};

constexpr bool is_portable = HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128;

// A set that every machine has emulates the three-input circuit for the tests; not the portable
// one, which takes longest to compile.
using TestedLife =
    std::conditional_t<is_portable || HWY_TARGET == HWY_AVX2, FastestLife, LifeByThreeInputGates>;

constexpr std::string_view set_name = HWY_TARGET == HWY_AVX3    ? "avx512"
                                      : HWY_TARGET == HWY_AVX2  ? "avx2"
                                      : HWY_TARGET == HWY_SSSE3 ? "ssse3"
                                      : is_portable             ? "portable"
                                                                : "neon";

[[maybe_unused]] constexpr InstructionSet this_set{
    .name = set_name,
    .dialect = dialect,
    .life = functions_of<FastestLife>,
    .life_by_three_input_gates = functions_of<TestedLife>,
    .any_rule = functions_of<AnyRule>,
    .life_windows = {advance<FastestLife>, glance<FastestLife>},
    .any_rule_windows = {advance<AnyRule>, glance<AnyRule>},
    .visit_planes = visit_planes,
    .bytes = {walk_diagram, count_neighbours, commit_patch, occupied_box},
    .sliced = {step_sliced, age_sliced, join_sliced, count_sliced, pack_sliced, unpack_sliced},
    .find_nodes = find_nodes};

}  // namespace
}  // namespace swarlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace swarlife {

// The compiler's test of the processor stands in for Highway's, which lives in a shared library
// that spends 5 ms calibrating a timer whenever it is loaded.
std::vector<InstructionSet> usable_instruction_sets() {
  std::vector<InstructionSet> sets;
#if HWY_ARCH_X86
  [[maybe_unused]] const bool has_avx2 = __builtin_cpu_supports("avx2") &&
                                         __builtin_cpu_supports("bmi2") &&
                                         __builtin_cpu_supports("fma");
#if HWY_TARGETS & HWY_AVX3 & ~HWY_STATIC_TARGET
  if (has_avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw")) {
    sets.push_back(N_AVX3::this_set);
    // Skylake and Cascade Lake lack this, and only they slow down much.
    if (__builtin_cpu_supports("avx512vbmi")) {
      sets.back().has_cheap_wide_vectors = true;
      sets.back().bytes.walk_by_permutes = N_AVX3::walk_by_permutes;
    }
  }
#endif
#if HWY_TARGETS & HWY_AVX2 & ~HWY_STATIC_TARGET
  if (has_avx2) sets.push_back(N_AVX2::this_set);
#endif
#if HWY_TARGETS & HWY_SSSE3 & ~HWY_STATIC_TARGET
  if (__builtin_cpu_supports("ssse3")) sets.push_back(N_SSSE3::this_set);
#endif
#endif
  sets.push_back(HWY_STATIC_DISPATCH(this_set));
  return sets;
}

}  // namespace swarlife
#endif
