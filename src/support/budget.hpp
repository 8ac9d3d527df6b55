#pragma once

#include <cstdint>
#include <string_view>

#include "swarlife/error.hpp"

namespace swarlife {

/// Throws MemoryError, with both sizes, if `what` needs more than the budget. The size that it
/// names is rounded up, so a budget of that size passes.
void require_memory(std::string_view what, double bytes, std::uint64_t budget);

/// For a pattern that grows, whose need nobody knows. Throws MemoryError.
void require_room(std::uint64_t bytes, std::uint64_t budget);

/// Throws the error again with `front` before its message. A MemoryError stays one.
[[noreturn]] void rethrow_behind(std::string_view front, const Error& error);

/// Runs `fill`, which takes at least `least` bytes and at most `most()`. If it cannot fit, the
/// MemoryError names a budget that surely does.
template <class Most, class Fill>
void fill_within(std::uint64_t budget, std::string_view what, double least, const Most& most,
                 const Fill& fill) {
  if (least > static_cast<double>(budget)) require_memory(what, most(), budget);
  try {
    fill();
  } catch (const MemoryError&) {
    require_memory(what, most(), budget);
    throw;
  }
}

}  // namespace swarlife
