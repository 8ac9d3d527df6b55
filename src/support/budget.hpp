#pragma once

#include <cstdint>
#include <string_view>

namespace swarlife {

/// Throws MemoryError, with both sizes, if `what` needs more than the budget. The size that it
/// names is rounded up, so a budget of that size passes.
void require_memory(std::string_view what, double bytes, std::uint64_t budget);

}  // namespace swarlife
