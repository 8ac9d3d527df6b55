// Highway compiles this file once for each instruction set, each time in its own namespace.

#include "kernel/windows.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <type_traits>
#include <utility>

#include "kernel/program.hpp"
#include "kernel/targets.hpp"
#include "support/numbers.hpp"
#include "swarlife/universe.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/windows.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace swarlife::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#include "kernel/vectors-inl.hpp"
#include "kernel/life-inl.hpp"
#include "kernel/program-inl.hpp"
#include "kernel/square-inl.hpp"
#include "kernel/windows-inl.hpp"
// clang-format on

[[maybe_unused]] WindowFunctions functions(bool is_life) {
  using Life = std::conditional_t<has_three_input_gates, LifeByThreeInputGates, LifeByPairs>;
  return {is_life ? advance<Life> : advance<AnyRule>, is_life ? glance<Life> : glance<AnyRule>};
}

}  // namespace
}  // namespace swarlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace swarlife {

WindowFunctions window_functions(std::string_view instruction_set, bool is_life) {
  [[maybe_unused]] const std::string_view set =
      instruction_set.empty() ? instruction_sets().front() : instruction_set;
  return SWARLIFE_FOR_SET(set, functions)(is_life);
}

}  // namespace swarlife
#endif
