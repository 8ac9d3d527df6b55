// Highway compiles this file once for each instruction set, each time in its own namespace.

#include "kernel/bytes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <span>
#include <utility>

#include "kernel/targets.hpp"
#include "support/numbers.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/bytes.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace swarlife::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#include "kernel/byte_rows-inl.hpp"
#include "kernel/counts-inl.hpp"
#include "kernel/diagram-inl.hpp"
// clang-format on

[[maybe_unused]] constexpr ByteKernel byte_functions{walk_diagram, count_neighbours, commit_patch,
                                                     occupied_box};

}  // namespace
}  // namespace swarlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace swarlife {

ByteKernel byte_kernel_for_set([[maybe_unused]] std::string_view instruction_set) {
  return *SWARLIFE_FOR_SET(instruction_set, byte_functions);
}

}  // namespace swarlife
#endif
